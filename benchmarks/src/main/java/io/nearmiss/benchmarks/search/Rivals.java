package io.nearmiss.benchmarks.search;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import io.gitlab.rxp90.jsymspell.SymSpell;
import io.gitlab.rxp90.jsymspell.SymSpellBuilder;
import io.gitlab.rxp90.jsymspell.Verbosity;
import io.gitlab.rxp90.jsymspell.exceptions.NotInitializedException;
import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.SideBySide.Engine;
import io.nearmiss.benchmarks.SymSpells;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.spell.DirectSpellChecker;
import org.apache.lucene.search.spell.SuggestMode;

/** nearmiss beside the libraries that a user could install instead. Usage: {@code Rivals DATA}. */
public final class Rivals {
  private static final int SEGMENTS = 20;
  private static final int SUGGESTIONS = 5;

  private Rivals() {}

  /** Prints a row for each contest. */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    List<String> words = data.words();
    List<String> typos = DataSets.misspelled(words, 5000, 2);
    Table.start("Work", "Rival", "Rival, µs", "nearmiss, µs", "Ratio");
    try (TempIndex index = TempIndex.of(words, DIndexSection.FASTEST)) {
      for (int radius = 1; radius <= 2; radius++) {
        againstSymSpell(index.searcher(), words, typos, radius);
        againstFuzzyQuery("Words", index, typos, radius);
      }
      againstSpellChecker(index, typos);
      againstScan("Words", index.searcher(), words, typos, 3);
    }
    try (TempIndex index = fragmented(words)) {
      for (int radius = 1; radius <= 2; radius++) {
        againstFuzzyQuery("Words in 20 segments, a tenth deleted", index, typos, radius);
      }
    }
    List<String> sentences = data.sentences();
    try (TempIndex index = TempIndex.of(sentences, DIndexSection.FASTEST)) {
      againstFuzzyQuery("Sentences", index, DataSets.misspelled(sentences, 500, 3), 2);
      againstScan(
          "Sentences", index.searcher(), sentences, DataSets.misspelled(sentences, 500, 9), 8);
    }
  }

  private static Tolerance withSwaps(int radius) {
    return Tolerance.radius(radius).measuredBy(EditDistance.LEVENSHTEIN.withTranspositions());
  }

  private static void againstSymSpell(
      TermSearcher searcher, List<String> words, List<String> queries, int radius)
      throws IOException {
    SymSpell symSpell =
        SymSpells.build(
            new SymSpellBuilder()
                .setUnigramLexicon(
                    words.stream().collect(Collectors.toMap(word -> word, word -> 1L)))
                .setMaxDictionaryEditDistance(radius));
    Engine rival =
        query -> {
          try {
            return symSpell.lookup(query, Verbosity.ALL).size();
          } catch (NotInitializedException e) {
            throw new IllegalStateException(e);
          }
        };
    Tolerance tolerance = withSwaps(radius);
    contest(
        "Words: all terms, radius " + radius,
        "jsymspell",
        queries,
        rival,
        query -> searcher.within(query, tolerance).size());
  }

  private static void againstFuzzyQuery(
      String data, TempIndex index, List<String> queries, int radius) throws IOException {
    IndexSearcher searcher = new IndexSearcher(index.reader());
    searcher.setQueryCache(null);
    Tolerance tolerance = withSwaps(radius);
    contest(
        data + ": top 10 documents, radius " + radius,
        "FuzzyQuery",
        queries,
        query ->
            searcher.search(new FuzzyQuery(new Term(FIELD, query), radius), 10).scoreDocs.length,
        query -> searcher.search(DIndexQuery.within(FIELD, query, tolerance), 10).scoreDocs.length);
  }

  private static void againstSpellChecker(TempIndex index, List<String> queries)
      throws IOException {
    DirectSpellChecker checker = new DirectSpellChecker();
    TermSearcher searcher = index.searcher();
    Tolerance tolerance =
        withSwaps(checker.getMaxEdits()).withRequiredPrefix(checker.getMinPrefix());
    contest(
        "Words: 5 nearest within 2, first letter exact",
        "DirectSpellChecker",
        queries,
        query ->
            checker.suggestSimilar(
                    new Term(FIELD, query), SUGGESTIONS, index.reader(), SuggestMode.SUGGEST_ALWAYS)
                .length,
        query -> searcher.nearest(query, SUGGESTIONS, tolerance).size());
  }

  private static void againstScan(
      String data, TermSearcher searcher, List<String> values, List<String> queries, int radius)
      throws IOException {
    LevenshteinDistance distance = new LevenshteinDistance(radius);
    contest(
        data + ": all terms, radius " + radius,
        "Commons Text scan",
        queries,
        query -> values.stream().filter(value -> distance.apply(query, value) >= 0).count(),
        query -> searcher.within(query, radius).size());
  }

  private static TempIndex fragmented(List<String> values) throws IOException {
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(new SidecarCodec().with(FIELD, DIndexSection.FASTEST))
            .setMergePolicy(NoMergePolicy.INSTANCE)
            .setMaxBufferedDocs(values.size() / SEGMENTS + 1);
    return new TempIndex(
        config,
        writer -> {
          for (String value : values) {
            writer.addDocument(List.of(new StringField(FIELD, value, Field.Store.YES)));
          }
          for (int i = 0; i < values.size(); i += 10) {
            writer.deleteDocuments(new Term(FIELD, values.get(i)));
          }
        });
  }

  private static void contest(
      String work, String name, List<String> queries, Engine rival, Engine ours)
      throws IOException {
    double[] micros = SideBySide.micros(queries, rival, ours);
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %,.1f | %,.1f | %,.1f |%n",
        work,
        name,
        micros[0],
        micros[1],
        micros[0] / micros[1]);
  }
}
