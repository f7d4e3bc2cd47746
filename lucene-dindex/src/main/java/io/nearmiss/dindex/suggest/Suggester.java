package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.lucene.analysis.Analyzer;

/**
 * Says what a user probably meant, from the live terms of a field. Give it a field that is not
 * stemmed, or it will suggest stems. Immutable and thread-safe.
 *
 * <pre>{@code
 * var suggester = new Suggester(new TermSearcher(reader, "name"));
 * List<Neighbor> words = suggester.suggest("recieve", 5);
 * Optional<String> text = suggester.didYouMean("coper ketle", analyzer);
 * }</pre>
 */
public final class Suggester {
  /** The most words of a text that {@link #didYouMean} takes. */
  public static final int MAX_WORDS = 1 << 10;

  private final Lexicon lexicon;
  private final String field;

  /** A suggester of a searcher's terms, by its counts or weights. */
  public Suggester(TermSearcher searcher) {
    this(Lexicon.of(searcher), searcher.field());
  }

  /**
   * A suggester of terms from anywhere, such as the shards of a collection.
   *
   * @param field the name under which a text is analysed
   */
  public Suggester(Lexicon lexicon, String field) {
    this.lexicon = Objects.requireNonNull(lexicon, "lexicon");
    this.field = Objects.requireNonNull(field, "field");
  }

  /** Up to k terms other than the word itself, the likeliest first. The word is not analysed. */
  public List<Neighbor> suggest(String word, int k) throws IOException {
    checkK(k);
    return rank(word, NearbyTerms.forSuggesting(lexicon, word), k);
  }

  /** The same among given neighbours, for a radius, a prefix or a source of one's own. */
  public static List<Neighbor> rank(String word, Collection<Neighbor> neighbors, int k) {
    checkK(k);
    return Ranking.best(word, neighbors, k).stream().map(Ranking.Guess::neighbor).toList();
  }

  /**
   * The text with its misspelled, split and joined words mended, or nothing if it seems right. It
   * prefers words that occur in the same documents, and keeps codes, numbers, links and capitals. A
   * search for all words of the result never finds less than one for the text's.
   */
  public Optional<String> didYouMean(String text, Analyzer analyzer) throws IOException {
    return correct(text, analyzer).map(Correction::text);
  }

  /** What {@link #didYouMean} says, with a confidence by which to apply it unseen or to ask. */
  public Optional<Correction> correct(String text, Analyzer analyzer) throws IOException {
    List<TypedWord> words = TypedWord.read(analyzer, field, text);
    return new Corrector(lexicon, words).correct(text).filter(meant -> !meant.text().equals(text));
  }

  private static void checkK(int k) {
    if (k < 1) {
      throw new IllegalArgumentException("the number of suggestions must be 1 or more, not " + k);
    }
  }
}
