package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.Records;
import io.nearmiss.dindex.internal.format.StoredDocs;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Collects the k nearest terms of an index that is a single block without deletions. There each
 * term arrives once, with its final count and its <em>rank</em> by count and then term. So a sort
 * key is one long, with the distance above the rank, and only the terms that are returned are
 * decoded. It is reused from search to search.
 */
final class RankedNeighbors implements MatchSink {
  static final int MAX_DISTANCE = (1 << (KeySorter.KEY_BITS - Records.TERM_BITS)) - 1;

  private final KeySorter sorter = new KeySorter();

  // For each term in order of arrival: its distance and rank, its address and its count.
  private long[] keys = new long[64];
  private long[] addresses = new long[keys.length];
  private int[] counts = new int[keys.length];
  private int size;
  private int k;
  private int rankBits;

  /** The key of the k-th nearest so far, or one that no term within the radius passes. */
  private long worst;

  /** At this size, all but the k nearest are dropped, which lowers {@link #worst}. */
  private int sizeOfNextCut;

  void reset(Block block, int k, int radius) {
    assert k >= 1 && radius >= 0;
    this.k = k;
    rankBits = Integer.SIZE - Integer.numberOfLeadingZeros(block.size - 1);
    worst = key(Math.min(radius, MAX_DISTANCE), block.size - 1);
    sizeOfNextCut = k;
    size = 0;
  }

  /** The size of the buffers that grow with the matches, the sorter's included. */
  long bytesHeld() {
    return keys.length * (4L * Long.BYTES + 2 * Integer.BYTES);
  }

  private long key(int distance, int rank) {
    return (long) distance << rankBits | rank;
  }

  @Override
  public int limit() {
    return (int) (worst >>> rankBits);
  }

  @Override
  public int lastRank() {
    return (int) worst & ((1 << rankBits) - 1);
  }

  @Override
  public void accept(TermMatch match) {
    long key = key(match.distance, Objects.checkIndex(match.rank, 1 << rankBits));
    if (key > worst) {
      return;
    }
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      addresses = Arrays.copyOf(addresses, 2 * size);
      counts = Arrays.copyOf(counts, 2 * size);
    }
    keys[size] = key;
    addresses[size] = match.address;
    counts[size] = StoredDocs.count(match.docs);
    if (++size == sizeOfNextCut) {
      keepNearest();
      sizeOfNextCut = k + k / 8 + 1;
    }
  }

  private void keepNearest() {
    int[] places = sorter.places(keys, size);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      worst = places[i] == k - 1 ? keys[i] : worst;
      keys[kept] = keys[i];
      addresses[kept] = addresses[i];
      counts[kept] = counts[i];
      kept += places[i] < k ? 1 : 0;
    }
    size = kept;
  }

  /** The neighbours in order, at the end of the search that found them. */
  <T> List<T> sorted(SearchState search, ResultFactory<T> results) throws IOException {
    if (size <= 1) {
      return size == 0 ? List.of() : List.of(result(search, 0, results));
    }
    int[] places = sorter.places(keys, size);
    @SuppressWarnings("unchecked") // the array is seen only through the list
    T[] inOrder = (T[]) new Object[Math.min(size, k)];
    // In order of arrival, records lie close together and their lengths are predictable.
    for (int i = 0; i < size; i++) {
      if (places[i] < k) {
        if (inOrder[places[i]] != null) {
          throw new IllegalArgumentException("two terms of a block have the same rank");
        }
        inOrder[places[i]] = result(search, i, results);
      }
    }
    return Collections.unmodifiableList(Arrays.asList(inOrder));
  }

  private <T> T result(SearchState search, int i, ResultFactory<T> results) throws IOException {
    return results.create(search.text(addresses[i]), (int) (keys[i] >>> rankBits), counts[i]);
  }
}
