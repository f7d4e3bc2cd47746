package io.nearmiss.dindex;

import java.util.Arrays;
import java.util.List;

/**
 * Collects the neighbours of an index that is a single block without deletions. There each term
 * arrives once with its final count and rank, so whole numbers can be sorted in place of objects.
 */
final class RankedNeighbors implements MatchSink {
  private static final int INSERTION_SORT_UP_TO = 24;

  private final int radius;
  private Neighbor[] found = new Neighbor[16];

  /** Distance, rank and place in {@link #found}, from the top down. */
  private long[] keys = new long[16];

  private int size;

  RankedNeighbors(int radius) {
    this.radius = radius;
  }

  /** Whether every distance within a radius fits a key. */
  static boolean canHold(int radius) {
    return radius < 1 << (Long.SIZE - 1 - 2 * Block.ID_BITS);
  }

  @Override
  public int limit() {
    return radius;
  }

  @Override
  public void accept(String term, int distance, int docs, int rank) {
    if (size == found.length) {
      found = Arrays.copyOf(found, 4 * size);
      keys = Arrays.copyOf(keys, 4 * size);
    }
    found[size] = new Neighbor(term, distance, StoredDocs.count(docs));
    keys[size] = ((long) distance << Block.ID_BITS | rank) << Block.ID_BITS | size;
    size++;
  }

  List<Neighbor> sorted() {
    if (size <= INSERTION_SORT_UP_TO) {
      insertionSort();
    } else {
      radixSort();
    }
    Neighbor[] inOrder = new Neighbor[size];
    for (int i = 0; i < size; i++) {
      inOrder[i] = found[(int) keys[i] & Block.ID_MASK];
    }
    return List.of(inOrder);
  }

  private void insertionSort() {
    for (int i = 1; i < size; i++) {
      long key = keys[i];
      int at = i;
      for (; at > 0 && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
      }
      keys[at] = key;
    }
  }

  /** Several times as fast as Arrays.sort on hundreds of keys, which defeat branch prediction. */
  private void radixSort() {
    int bits = Block.ID_BITS + Integer.SIZE - Integer.numberOfLeadingZeros(radius);
    int passes = Math.floorDiv(bits - 1, size < 500 ? 8 : 12) + 1;
    int digitBits = Math.floorDiv(bits - 1, passes) + 1;
    int mask = (1 << digitBits) - 1;
    int[] starts = new int[mask + 1];
    long[] from = keys;
    long[] to = new long[size];
    for (int shift = Block.ID_BITS; shift < Block.ID_BITS + bits; shift += digitBits) {
      Arrays.fill(starts, 0);
      for (int i = 0; i < size; i++) {
        starts[(int) (from[i] >>> shift) & mask]++;
      }
      CountingSort.countsToStarts(starts);
      for (int i = 0; i < size; i++) {
        to[starts[(int) (from[i] >>> shift) & mask]++] = from[i];
      }
      long[] spare = from;
      from = to;
      to = spare;
    }
    keys = from;
  }
}
