package io.nearmiss.benchmarks.cache;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.SideBySide.Engine;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;

/** The searches that the cache's benchmarks time. */
final class CachedSearches {
  private CachedSearches() {}

  static void add(IndexWriter writer, List<String> values) throws IOException {
    for (String value : values) {
      writer.addDocument(List.of(new StringField(FIELD, value, Field.Store.NO)));
    }
  }

  /** The top ten documents within a radius, where a swap is one edit. */
  static Engine topTen(IndexReader reader, int radius) {
    Tolerance tolerance = Tolerance.radius(radius).measuredBy(EditDistance.DAMERAU_LEVENSHTEIN);
    return topTen(reader, text -> DIndexQuery.within(FIELD, text, tolerance));
  }

  /** The same by Lucene's own query. */
  static Engine fuzzyTopTen(IndexReader reader, int radius) {
    return topTen(reader, text -> new FuzzyQuery(new Term(FIELD, text), radius));
  }

  private static Engine topTen(IndexReader reader, Function<String, Query> query) {
    IndexSearcher searcher = new IndexSearcher(reader);
    searcher.setQueryCache(null);
    return text -> searcher.search(query.apply(text), 10).scoreDocs.length;
  }

  /** Searches until the shared cache misses nothing, and prints how long that took. */
  static void warmBySearching(IndexReader reader, List<String> queries) throws IOException {
    Engine engine = topTen(reader, 2);
    long start = System.nanoTime();
    int searches = 0;
    for (long misses = -1; misses != SidecarCache.shared().stats().misses(); searches++) {
      if (System.nanoTime() - start > 60e9) {
        throw new IllegalStateException("still cold: " + SidecarCache.shared().stats());
      }
      misses = SidecarCache.shared().stats().misses();
      engine.search(queries.get(searches % queries.size()));
    }
    System.out.printf(
        "Warm after %.1f s and %d searches: %s%n",
        (System.nanoTime() - start) / 1e9, searches, SidecarCache.shared().stats());
  }

  /** Prints a row for each kind of search of two readers that must give the same answers. */
  static void compare(IndexReader usual, IndexReader tried, List<String> queries)
      throws IOException {
    for (String query : queries.subList(0, 100)) {
      List<?> expected = new TermSearcher(usual, FIELD).nearest(query, 6);
      if (!expected.equals(new TermSearcher(tried, FIELD).nearest(query, 6))) {
        throw new IllegalStateException("the answers differ for " + query);
      }
    }
    Map<String, Engine> others = kinds(tried);
    for (Map.Entry<String, Engine> kind : kinds(usual).entrySet()) {
      double[] micros =
          SideBySide.micros(
              queries, kind.getValue(), Objects.requireNonNull(others.get(kind.getKey())));
      Table.row(2, kind.getKey(), micros[0], micros[1], micros[1] / micros[0]);
    }
  }

  private static Map<String, Engine> kinds(IndexReader reader) throws IOException {
    TermSearcher terms = new TermSearcher(reader, FIELD);
    Map<String, Engine> kinds = new LinkedHashMap<>();
    kinds.put("Top 10 documents, radius 1", topTen(reader, 1));
    kinds.put("Top 10 documents, radius 2", topTen(reader, 2));
    kinds.put("All terms, radius 2", query -> terms.within(query, 2).size());
    kinds.put("6 nearest terms", query -> terms.nearest(query, 6).size());
    return kinds;
  }
}
