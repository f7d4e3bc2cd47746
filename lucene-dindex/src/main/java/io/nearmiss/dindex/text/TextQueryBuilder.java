package io.nearmiss.dindex.text;

import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.text.TextQuery.Demand;
import io.nearmiss.dindex.text.TextQuery.Mode;
import io.nearmiss.dindex.text.internal.reading.AnalyzedText;
import io.nearmiss.dindex.text.internal.reading.Leeway;
import io.nearmiss.dindex.text.internal.reading.Leeway.Breadth;
import io.nearmiss.dindex.text.internal.reading.SearchedField;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import io.nearmiss.dindex.text.internal.scoring.TypoScore;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/**
 * Turns a user's text into one query with typos allowed. The text is only analysed, never parsed.
 * Immutable and thread-safe.
 *
 * <pre>{@code
 * var queries = new TextQueryBuilder(analyzer).withField("name", 3).withField("description");
 * TopDocs hits = searcher.search(queries.anyWords("coper ketle"), 10);
 * }</pre>
 *
 * <p>{@link #anyWords} and {@link #mostWords} rank by relevance, on the scale of the searcher's
 * similarity. {@link #allWords} and {@link #phrase} rank by typos first: a document with t typos
 * scores above 1 / (t + 2) and at most 1 / (t + 1), in any index.
 *
 * <p>A query counts as one clause however long its text. One that would take more than {@link
 * #MAX_QUERY_BYTES} of heap, or read its fields' postings many times over, is refused with an
 * {@link IllegalArgumentException}, when it is built or run.
 */
public final class TextQueryBuilder {
  /** The most heap that a query takes while it searches a segment: 32 MB. */
  public static final long MAX_QUERY_BYTES = QueryBudget.MAX_BYTES;

  /** Changed only in a copy, before a builder holds it. */
  private static final class Settings {
    List<SearchedField> fields = List.of();
    Typos typos = Typos.AUTO;
    Variants variants = Variants.NONE;
    IntUnaryOperator leastWords = words -> 1;
    boolean splitsAndJoins = true;
    boolean asYouType;

    /** Null leaves it to the kind of query. */
    @Nullable Breadth breadth;

    Settings copy() {
      Settings copy = new Settings();
      copy.fields = fields;
      copy.typos = typos;
      copy.variants = variants;
      copy.leastWords = leastWords;
      copy.splitsAndJoins = splitsAndJoins;
      copy.asYouType = asYouType;
      copy.breadth = breadth;
      return copy;
    }
  }

  private final Analyzer analyzer;
  private final Settings settings;

  /** A builder with no field yet, which allows {@link Typos#AUTO} and split and joined words. */
  public TextQueryBuilder(Analyzer analyzer) {
    this(analyzer, new Settings());
  }

  private TextQueryBuilder(Analyzer analyzer, Settings settings) {
    this.analyzer = Objects.requireNonNull(analyzer, "analyzer");
    this.settings = settings;
  }

  /** Also searches a field. Each word may be found in another of the fields. */
  public TextQueryBuilder withField(String field) {
    return withField(field, 1);
  }

  /** Also searches a field, with a factor on its relevance. */
  public TextQueryBuilder withField(String field, float boost) {
    if (!Float.isFinite(boost) || boost < 0) {
      throw new IllegalArgumentException(
          "the boost of \"" + field + "\" must be a number from 0 up, not " + boost);
    }
    if (indexOf(Objects.requireNonNull(field, "field")) >= 0) {
      throw new IllegalArgumentException("field \"" + field + "\" is named twice");
    }
    List<SearchedField> more = new ArrayList<>(settings.fields);
    more.add(new SearchedField(field, boost, null));
    return with(copy -> copy.fields = more);
  }

  /**
   * Takes a stemmed field's typos from a field that holds the same words unstemmed. The words found
   * there are stemmed and then searched for, so {@code runnign} finds {@code runs}.
   */
  public TextQueryBuilder withCompanion(String field, String unstemmed) {
    int at = indexOf(field);
    if (at < 0) {
      throw new IllegalArgumentException(
          "field \"" + field + "\" is not searched: call withField before giving it a companion");
    }
    List<SearchedField> changed = new ArrayList<>(settings.fields);
    Objects.requireNonNull(unstemmed, "unstemmed");
    changed.set(at, new SearchedField(field, changed.get(at).boost(), unstemmed));
    return with(copy -> copy.fields = changed);
  }

  /** Allows other typos than {@link Typos#AUTO}. */
  public TextQueryBuilder withTypos(Typos typos) {
    return with(copy -> copy.typos = Objects.requireNonNull(typos, "typos"));
  }

  /**
   * Keeps {@code teapot} and {@code tea pot} apart, which otherwise are one typo from each other.
   */
  public TextQueryBuilder withoutSplitsAndJoins() {
    return with(copy -> copy.splitsAndJoins = false);
  }

  /** Lets each word's variants match as the word does, with the typed one first among equals. */
  public TextQueryBuilder withVariants(Variants variants) {
    return with(copy -> copy.variants = Objects.requireNonNull(variants, "variants"));
  }

  /** Takes a word that ends the text as unfinished: {@code wirle} then finds {@code wireless}. */
  public TextQueryBuilder asYouType() {
    return with(copy -> copy.asYouType = true);
  }

  /**
   * Matches only the spellings that are likely to have been meant, for hits that are sorted or
   * counted and not ranked: {@code mower} then finds no {@code power}, and {@code mowr} still finds
   * {@code mower}.
   */
  public TextQueryBuilder withLikelySpellingsOnly() {
    return with(copy -> copy.breadth = Breadth.LIKELY);
  }

  /**
   * Matches every spelling within a word's typos, as {@link #allWords} and {@link #phrase} do by
   * default. Without this, {@link #anyWords} and {@link #mostWords} take a common word as it is.
   */
  public TextQueryBuilder withEverySpelling() {
    return with(copy -> copy.breadth = Breadth.EVERY);
  }

  /**
   * Makes {@link #anyWords} and {@link #mostWords} ask for at least so many of the words, or for
   * all of a text that has fewer. Stop words do not count.
   */
  public TextQueryBuilder withMinimumShouldMatch(int words) {
    requireAtLeast(1, words, "the number of words that must match");
    return withMinimumShouldMatch(all -> words);
  }

  /** The same by the number of words in the text: {@code words -> words * 3 / 4}. */
  public TextQueryBuilder withMinimumShouldMatch(IntUnaryOperator ofWords) {
    return with(copy -> copy.leastWords = Objects.requireNonNull(ofWords, "ofWords"));
  }

  /** The documents that have any word, the most relevant first. */
  public Query anyWords(String text) {
    return build(text, Mode.ANY, 0, 0);
  }

  /**
   * The documents that have every word, if there are enough of them. If not, those that have as
   * many of the words as leave enough, and among those the rarest. Ranks as {@link #anyWords} does.
   */
  public Query mostWords(String text, int enoughHits) {
    requireAtLeast(1, enoughHits, "the number of hits that are enough");
    return build(text, Mode.MOST, enoughHits, 0);
  }

  /** The documents that have every word, those with the fewest typos first. */
  public Query allWords(String text) {
    return build(text, Mode.ALL, 0, 0);
  }

  /** The documents that have the words next to each other, in order, in one field. */
  public Query phrase(String text) {
    return phrase(text, 0);
  }

  /** The same with up to {@code slop} other words between them, in all. The order stays. */
  public Query phrase(String text, int slop) {
    requireAtLeast(0, slop, "the slop");
    return build(text, Mode.PHRASE, 0, slop);
  }

  /** The typos behind a score of {@link #allWords} or {@link #phrase}, run alone and unboosted. */
  public static int typosOf(float score) {
    return TypoScore.mostTypos(score, 1);
  }

  private Query build(String text, Mode mode, int enoughHits, int slop) {
    if (settings.fields.isEmpty()) {
      throw new IllegalStateException("there is no field to search: call withField first");
    }
    if (text.length() > TermSearcher.MAX_QUERY_LENGTH) {
      throw new IllegalArgumentException(
          "the query has %s characters; the most is %s"
              .formatted(text.length(), TermSearcher.MAX_QUERY_LENGTH));
    }
    AnalyzedText analyzed = new AnalyzedText(text, settings.fields, analyzer, settings.asYouType);
    if (analyzed.isEmpty()) {
      return new MatchNoDocsQuery("the text has no word to search for");
    }
    boolean byRelevance = mode == Mode.ANY || mode == Mode.MOST;
    int words = analyzed.countWords();
    int leastWords =
        byRelevance ? Math.max(1, Math.min(words, settings.leastWords.applyAsInt(words))) : 0;
    Breadth breadth =
        Objects.requireNonNullElse(
            settings.breadth, byRelevance ? Breadth.UNLESS_COMMON : Breadth.EVERY);
    return new TextQuery(
        text,
        analyzed,
        new Demand(mode, leastWords, enoughHits, slop),
        settings.typos,
        new Leeway(settings.typos.limits, settings.splitsAndJoins, breadth),
        settings.variants,
        null);
  }

  private static void requireAtLeast(int least, int value, String what) {
    if (value < least) {
      throw new IllegalArgumentException(what + " must be " + least + " or more, not " + value);
    }
  }

  private TextQueryBuilder with(Consumer<Settings> change) {
    Settings copy = settings.copy();
    change.accept(copy);
    return new TextQueryBuilder(analyzer, copy);
  }

  private int indexOf(String field) {
    return settings.fields.stream().map(SearchedField::name).toList().indexOf(field);
  }
}
