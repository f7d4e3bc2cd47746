package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.QueryMonitor;
import io.nearmiss.dindex.text.internal.scoring.CoverQuery;
import io.nearmiss.dindex.text.internal.scoring.LayoutBuilder;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import io.nearmiss.dindex.text.internal.scoring.Relaxation;
import io.nearmiss.dindex.text.internal.scoring.Scoring;
import io.nearmiss.dindex.text.internal.scoring.SlotLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.lucene.search.IndexSearcher;
import org.jspecify.annotations.Nullable;

/**
 * Turns an analysed text into the query for one index. Good for one query; not thread-safe.
 *
 * @lucene.internal
 */
public final class CoverBuilder {
  /** {@link Scoring#flatShare} for a short text, which names a thing: every word of it matters. */
  private static final double FLAT_SHARE = 0.7;

  /** A longer text describes a topic, and the share falls with the square of its length. */
  private static final double WORDS_OF_A_SHORT_TEXT = 4;

  /** One field's helpers. */
  private record Part(TokenGraph graph, FieldWords words, Speller speller) {}

  private final AnalyzedText text;
  private final Leeway leeway;
  private final Leeway.Equivalents variants;
  private final @Nullable WordCounts gathered;
  private final IndexSearcher searcher;
  private final QueryBudget budget;
  private final LayoutBuilder layout;
  private final Map<String, FieldDictionary> dictionaries = new HashMap<>();
  private final Map<String, WordSource> sources = new HashMap<>();
  private final List<Part> parts = new ArrayList<>();

  /**
   * A builder for a searcher's whole reader.
   *
   * @param gathered the words of all shards, if the reader is one of several
   */
  public CoverBuilder(
      AnalyzedText text,
      Leeway leeway,
      Leeway.Equivalents variants,
      @Nullable WordCounts gathered,
      IndexSearcher searcher) {
    this.gathered = gathered;
    this.text = text;
    this.leeway = leeway;
    this.variants = variants;
    this.searcher = searcher;
    budget = new QueryBudget(text.bytes, QueryMonitor.of(searcher));
    layout = new LayoutBuilder(budget);
  }

  /** The documents that have every word. */
  public CoverQuery allWords() throws IOException {
    return query(placeWords(false, true, SlotLayout.REQUIRED), Scoring.BANDS);
  }

  /**
   * The documents that have at least so many of the words, by relevance.
   *
   * @param enoughHits if above 0, as many words are required as leave so many hits
   */
  public CoverQuery anyWords(int leastWords, int enoughHits) throws IOException {
    int words = text.countWords();
    boolean counts = leastWords > 1 || enoughHits > 0;
    int mostMissing = leastWords > 1 ? Math.max(0, words - leastWords) : SlotLayout.REQUIRED - 1;
    double shortness = Math.min(1, WORDS_OF_A_SHORT_TEXT / words);
    float flatShare = words == 1 ? 0 : (float) (FLAT_SHARE * shortness * shortness);
    CoverQuery query =
        query(placeWords(true, counts, counts ? 1 : 0), new Scoring(false, mostMissing, flatShare));
    return enoughHits > 0 ? Relaxation.of(query, searcher, enoughHits) : query;
  }

  /** The documents that have the words in order, with at most so many others between them. */
  public CoverQuery phrase(int slop) throws IOException {
    Likelihood likelihood = new Likelihood(leeway.breadth(), false);
    spell(likelihood, graph -> text.slots.areAllIn(graph.field()));
    for (Part part : parts) {
      clauses(part, likelihood, true).placePhrase(slop, part.words().dictionary.hasPositions());
    }
    return query(new int[] {SlotLayout.REQUIRED}, Scoring.BANDS);
  }

  /** The words of this shard that any form of the query may need to know of. */
  public WordCounts gather() throws IOException {
    assert leeway.breadth() == Leeway.Breadth.GATHERED && gathered == null;
    // Splits and joins have beginnings to complete too.
    placeWords(false, false, 0);
    for (Part part : parts) {
      part.words().sampleCompletions();
    }
    WordCounts found = new WordCounts(new HashMap<>(), new HashMap<>());
    dictionaries.forEach(
        (field, dictionary) -> {
          found.counts().put(field, dictionary.counts());
          found.docCounts().put(field, dictionary.docCount());
        });
    return found;
  }

  /** Whether the query would have been another, had some other segment had one of the words. */
  public boolean mendedUnknownWord() {
    return parts.stream().anyMatch(part -> part.speller().mendedUnknownWord);
  }

  /** Returns the charge for missing each slot. */
  private int[] placeWords(boolean byRelevance, boolean countsWords, int charge)
      throws IOException {
    Likelihood likelihood = new Likelihood(leeway.breadth(), byRelevance);
    spell(likelihood, graph -> true);
    Map<Integer, Integer> typosAsStopWord = new HashMap<>();
    for (Part part : parts) {
      clauses(part, likelihood, countsWords)
          .placeWords(text.slots, part.words().dictionary.hasPositions(), typosAsStopWord);
    }
    return text.slots.missingCosts(charge, typosAsStopWord);
  }

  /** All fields take each step together, since a word is judged by what any of them has. */
  private void spell(Likelihood likelihood, Predicate<TokenGraph> isSearched) throws IOException {
    for (TokenGraph graph : text.graphs) {
      if (!graph.tokens().isEmpty() && isSearched.test(graph)) {
        FieldWords words = wordsOf(graph.field());
        var speller =
            new Speller(words, leeway.typos(), variantsIn(graph.field()), likelihood, budget);
        parts.add(new Part(graph, words, speller));
        for (Token token : graph.tokens()) {
          speller.addExact(token.wording());
        }
      }
    }
    for (Part part : parts) {
      part.speller().addTypos();
    }
  }

  private FieldWords wordsOf(SearchedField field) throws IOException {
    FieldDictionary searched = dictionary(field.name());
    FieldDictionary source = dictionary(field.source());
    // Highlighters run a query on one field of one document, where a companion is never at hand.
    if (source.isEmpty() && !searched.isEmpty() && searcher.getIndexReader().maxDoc() > 1) {
      source.require();
    }
    return new FieldWords(
        field, searched, source(field.name()), source(field.source()), text.analyzer, budget);
  }

  private Speller.VariantFinder variantsIn(SearchedField field) throws IOException {
    boolean hasTerms = !dictionary(field.source()).isEmpty();
    return word -> hasTerms ? variants.of(searcher, field.source(), word) : List.of();
  }

  private WordSource source(String field) throws IOException {
    WordCounts all = gathered;
    if (all == null) {
      return dictionary(field);
    }
    return sources.computeIfAbsent(
        field,
        absent ->
            new GatheredWords(
                all.counts().getOrDefault(field, Map.of()),
                all.docCounts().getOrDefault(field, 0L),
                budget));
  }

  private FieldDictionary dictionary(String field) throws IOException {
    FieldDictionary dictionary = dictionaries.get(field);
    if (dictionary == null) {
      dictionary = new FieldDictionary(searcher, field, budget);
      dictionaries.put(field, dictionary);
    }
    return dictionary;
  }

  /** Where no word is required, the characters of a run match one by one and need no typos. */
  private FieldClauses clauses(Part part, Likelihood likelihood, boolean countsWords) {
    Spacing spacing = new Spacing(part.words(), part.speller(), leeway, likelihood, budget);
    boolean mendsRuns = countsWords && leeway.breadth() != Leeway.Breadth.LIKELY;
    return new FieldClauses(
        part.graph(),
        part.speller(),
        spacing,
        likelihood,
        leeway.typos(),
        mendsRuns,
        layout,
        budget);
  }

  private CoverQuery query(int[] missingCosts, Scoring scoring) {
    return new CoverQuery(
        text.fields().stream().map(SearchedField::name).toList(),
        layout.build(missingCosts),
        scoring,
        searcher.getTopReaderContext().id(),
        budget.bytes());
  }
}
