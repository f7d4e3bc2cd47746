package io.nearmiss.dindex.existing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiBits;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.util.Bits;

/** The oracle: the textbook distance to what each live document stores in {@link #TRUTH}. */
final class PlainScan {
  static final String TRUTH = "truth";

  private final IndexReader reader;
  private final Map<String, Set<Integer>> docsByValue = new HashMap<>();

  PlainScan(IndexReader reader) throws IOException {
    this.reader = reader;
    Bits live = MultiBits.getLiveDocs(reader);
    StoredFields stored = reader.storedFields();
    for (int doc = 0; doc < reader.maxDoc(); doc++) {
      if (live == null || live.get(doc)) {
        for (String value : stored.document(doc).getValues(TRUTH)) {
          docsByValue.computeIfAbsent(value, absent -> new TreeSet<>()).add(doc);
        }
      }
    }
  }

  static String randomText(Random random) {
    int[] letters = "abc é😀".codePoints().toArray();
    int length = 1 + random.nextInt(random.nextInt(5) == 0 ? 30 : 6);
    return new String(
        random.ints(length, 0, letters.length).map(i -> letters[i]).toArray(), 0, length);
  }

  static int distance(String from, String to) {
    int[] a = from.codePoints().toArray();
    int[] b = to.codePoints().toArray();
    int[][] table = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        table[i][j] =
            i == 0 || j == 0
                ? i + j
                : Math.min(
                    table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1),
                    1 + Math.min(table[i - 1][j], table[i][j - 1]));
      }
    }
    return table[a.length][b.length];
  }

  Set<String> values() {
    return docsByValue.keySet();
  }

  /** Holds range and nearest search on a field, as terms and as queries, to the scan. */
  void check(String field, String text, int radius, int k) throws IOException {
    List<Neighbor> all = new ArrayList<>();
    docsByValue.forEach(
        (value, docs) -> all.add(new Neighbor(value, distance(text, value), docs.size())));
    all.sort(null);
    List<Neighbor> within = all.stream().filter(near -> near.distance() <= radius).toList();
    List<Neighbor> nearest = all.subList(0, Math.min(k, all.size()));
    String what = field + ": " + text;
    TermSearcher searcher = new TermSearcher(reader, field);
    assertEquals(within, searcher.within(text, radius), what);
    assertEquals(nearest, searcher.nearest(text, k), what);
    assertEquals(docsOf(within), hits(DIndexQuery.within(field, text, radius)), what);
    assertEquals(docsOf(nearest), hits(DIndexQuery.nearest(field, text, k)), what);
  }

  private Set<Integer> docsOf(List<Neighbor> neighbors) {
    Set<Integer> docs = new TreeSet<>();
    neighbors.forEach(near -> docs.addAll(docsByValue.get(near.term())));
    return docs;
  }

  private Set<Integer> hits(Query query) throws IOException {
    Set<Integer> docs = new TreeSet<>();
    for (ScoreDoc hit : new IndexSearcher(reader).search(query, reader.maxDoc() + 1).scoreDocs) {
      docs.add(hit.doc);
    }
    return docs;
  }
}
