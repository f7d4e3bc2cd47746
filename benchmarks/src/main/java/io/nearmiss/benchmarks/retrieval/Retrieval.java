package io.nearmiss.benchmarks.retrieval;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.closs.expand.Expander;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;

/**
 * Searches documents with real misspellings exactly, with FuzzyQuery and with expansion. A document
 * is relevant if it has the word that was meant, in any spelling. Figures are means over queries.
 */
public final class Retrieval {
  private static final int QUERIES = 500;

  private record Method(String name, Function<String, Query> query) {}

  private final MisspelledDocuments documents;
  private final IndexSearcher searcher;

  private Retrieval(MisspelledDocuments documents, TempIndex index) {
    this.documents = documents;
    searcher = new IndexSearcher(index.reader());
    searcher.setQueryCache(null);
  }

  /** Takes the folder of data sets. */
  public static void main(String[] args) throws IOException {
    print(DataSets.fromArguments(args));
  }

  /** Prints the table. */
  public static void print(DataSets data) throws IOException {
    var documents = new MisspelledDocuments(data.rows("vocabulary/linux-comments.tsv.gz"));
    try (TempIndex index = documents.index()) {
      Clusters clusters = new Clusterer().cluster(Vocabulary.of(index.searcher())).clusters();
      Expander saved = Expander.from(() -> clusters);
      Expander live = Expander.fromIndex();
      long start = System.nanoTime();
      live.warm(index.reader(), FIELD);
      double seconds = (System.nanoTime() - start) / 1e9;
      new Retrieval(documents, index)
          .printTable(
              List.of(
                  new Method("Exact", Retrieval::exact),
                  new Method("FuzzyQuery", word -> new FuzzyQuery(new Term(FIELD, word))),
                  new Method("FuzzyQuery, edits by length", Retrieval::fuzzyByLength),
                  new Method("Expansion from saved clusters", word -> saved.query(FIELD, word)),
                  new Method("Expansion from the index", word -> live.query(FIELD, word))));
      System.out.printf(
          Locale.ROOT, "%nExpansion from the index first learnt for %.1f s.%n", seconds);
    }
  }

  private static Query exact(String word) {
    return new TermQuery(new Term(FIELD, word));
  }

  private static Query fuzzyByLength(String word) {
    return word.length() < 5
        ? exact(word)
        : new FuzzyQuery(new Term(FIELD, word), word.length() < 9 ? 1 : 2);
  }

  private void printTable(List<Method> methods) throws IOException {
    List<String> typos = sample(documents::isMisspelled);
    List<String> words =
        sample(term -> !documents.isMisspelled(term) && documents.spellingsOf(term).size() > 1);
    List<String> others =
        sample(term -> !documents.isMisspelled(term) && documents.spellingsOf(term).size() == 1);
    System.out.println(
        "| Search | Words that are misspelled somewhere: P / R | Their documents with only a"
            + " misspelling: R | Misspellings: P / R | Other words: P | µs a query |");
    System.out.println("| --- | --- | ---: | --- | ---: | ---: |");
    List<String> rows = new ArrayList<>();
    for (Method method : methods) {
      Scores ofWords = score(method, words);
      Scores ofTypos = score(method, typos);
      rows.add(
          String.format(
              Locale.ROOT,
              "| %s | %.3f / %.3f | %.3f | %.3f / %.3f | %.3f |",
              method.name(),
              ofWords.precision.getAverage(),
              ofWords.recall.getAverage(),
              ofWords.recallOfOtherSpellings.getAverage(),
              ofTypos.precision.getAverage(),
              ofTypos.recall.getAverage(),
              score(method, others).precision.getAverage()));
    }
    double[] micros =
        SideBySide.micros(
            words,
            methods.stream()
                .<SideBySide.Engine>map(
                    method ->
                        word -> searcher.search(method.query().apply(word), 10).scoreDocs.length)
                .toArray(SideBySide.Engine[]::new));
    for (int i = 0; i < rows.size(); i++) {
      System.out.printf(Locale.ROOT, "%s %.0f |%n", rows.get(i), micros[i]);
    }
  }

  private List<String> sample(Predicate<String> kind) {
    List<String> terms = new ArrayList<>(documents.terms().stream().filter(kind).toList());
    Collections.shuffle(terms, new Random(1));
    return terms.subList(0, Math.min(QUERIES, terms.size()));
  }

  private Scores score(Method method, List<String> queries) throws IOException {
    Scores scores = new Scores();
    for (String query : queries) {
      BitSet hits = hits(method.query().apply(query));
      BitSet relevant = new BitSet();
      for (String spelling : documents.spellingsOf(query)) {
        relevant.or(hits(exact(spelling)));
      }
      addShare(scores.precision, hits, relevant);
      addShare(scores.recall, relevant, hits);
      relevant.andNot(hits(exact(query)));
      addShare(scores.recallOfOtherSpellings, relevant, hits);
    }
    return scores;
  }

  /** Adds the share of a set that is also in another, unless the set is empty. */
  private static void addShare(DoubleSummaryStatistics shares, BitSet of, BitSet in) {
    if (!of.isEmpty()) {
      shares.accept((double) of.stream().filter(in::get).count() / of.cardinality());
    }
  }

  private BitSet hits(Query query) throws IOException {
    LeafReaderContext only = searcher.getIndexReader().leaves().get(0);
    Scorer scorer =
        searcher
            .createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1)
            .scorer(only);
    DocIdSetIterator docs = scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
    BitSet hits = new BitSet();
    while (docs.nextDoc() < MisspelledDocuments.SCORED) {
      hits.set(docs.docID());
    }
    return hits;
  }

  private static final class Scores {
    final DoubleSummaryStatistics precision = new DoubleSummaryStatistics();
    final DoubleSummaryStatistics recall = new DoubleSummaryStatistics();
    final DoubleSummaryStatistics recallOfOtherSpellings = new DoubleSummaryStatistics();
  }
}
