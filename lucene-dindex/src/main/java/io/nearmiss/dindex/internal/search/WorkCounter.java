package io.nearmiss.dindex.internal.search;

/**
 * Is told what each search of a block has cost.
 *
 * @lucene.internal
 */
public interface WorkCounter {
  /**
   * Adds one search's work.
   *
   * @param distances the edit distances computed, to terms and to pivots
   * @param entries the terms looked at in buckets, key tables and bitmaps
   * @param bytes the bytes read
   * @param pages the distinct 4 KB pages that those lay in
   */
  void add(long distances, long entries, long bytes, long pages);
}
