package io.nearmiss.dindex.text;

import java.util.HashMap;
import java.util.Map;

/**
 * The words of an index that bear on one text query. With those of all shards, each shard finds the
 * hits that one index would. Immutable, and made of plain maps so that it can be sent anywhere.
 *
 * <pre>{@code
 * IndexWords all = query.wordsIn(east).plus(query.wordsIn(west));
 * TopDocs eastern = east.search(query.withWords(all), 10);
 * }</pre>
 *
 * @param counts by field and word, the number of documents that have it
 * @param docCounts by field, the number of documents that have any word
 */
public record IndexWords(Map<String, Map<String, Long>> counts, Map<String, Long> docCounts) {
  /** Copies the maps. */
  public IndexWords {
    Map<String, Map<String, Long>> copy = new HashMap<>();
    counts.forEach((field, words) -> copy.put(field, Map.copyOf(words)));
    counts = Map.copyOf(copy);
    docCounts = Map.copyOf(docCounts);
  }

  /** The words of this shard and another together. */
  public IndexWords plus(IndexWords other) {
    Map<String, Map<String, Long>> both = new HashMap<>(counts);
    other.counts.forEach((field, words) -> both.merge(field, words, IndexWords::sum));
    return new IndexWords(both, sum(docCounts, other.docCounts));
  }

  private static Map<String, Long> sum(Map<String, Long> a, Map<String, Long> b) {
    Map<String, Long> sum = new HashMap<>(a);
    b.forEach((key, count) -> sum.merge(key, count, Long::sum));
    return sum;
  }
}
