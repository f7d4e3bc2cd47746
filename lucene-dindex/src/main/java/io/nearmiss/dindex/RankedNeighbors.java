package io.nearmiss.dindex;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Collects the k nearest terms of an index that is a single block without deletions. There each
 * term arrives once with its final count and rank, so whole numbers can be sorted in place of
 * objects.
 */
final class RankedNeighbors implements MatchSink {
  private static final int INSERTION_SORT_UP_TO = 24;

  private static final int MOST_DISTANCE = (1 << (Long.SIZE - 1 - 2 * Block.ID_BITS)) - 1;
  private static final int MOST_POOLED = 1 << 16;
  private static final int MOST_DIGIT_BITS = 12;
  private static final Neighbor[] NO_NEIGHBORS = {};
  private static final Pool<Buffers> IDLE = new Pool<>();

  /** The arrays that hold no references, which can be reused without work for the collector. */
  private static final class Buffers {
    /** Distance, rank and place among the neighbours found, from the top down. */
    long[] keys = new long[64];

    long[] spare = new long[0];
    final int[] starts = new int[1 << MOST_DIGIT_BITS];
  }

  private final int k;
  private final int radius;
  private final Buffers buffers;
  private Neighbor[] found = NO_NEIGHBORS;
  private int size;

  /** The distance and rank of the k-th nearest so far, or more than any within the radius. */
  private long worst;

  private int sizeOfNextCut;

  RankedNeighbors(int k, int radius) {
    this.k = k;
    this.radius = Math.min(radius, MOST_DISTANCE);
    worst = order(this.radius, Block.ID_MASK);
    sizeOfNextCut = k;
    Buffers idle = IDLE.take();
    buffers = idle != null ? idle : new Buffers();
  }

  /** Whether every distance that a search can find fits a key. */
  static boolean canHold(Target target) {
    return target.radius <= MOST_DISTANCE || target.distance.costs.isUnit();
  }

  private static long order(int distance, int rank) {
    return (long) distance << Block.ID_BITS | rank;
  }

  @Override
  public int limit() {
    return (int) (worst >>> Block.ID_BITS);
  }

  @Override
  public boolean mayWant(int distance, int rank) {
    return order(distance, rank) <= worst;
  }

  @Override
  public void accept(String term, int distance, int docs, int rank) {
    if (size == found.length) {
      Neighbor[] more = new Neighbor[Math.max(4, 4 * size)];
      System.arraycopy(found, 0, more, 0, size);
      found = more;
    }
    if (size == buffers.keys.length) {
      buffers.keys = Arrays.copyOf(buffers.keys, 2 * size);
    }
    found[size] = new Neighbor(term, distance, StoredDocs.count(docs));
    buffers.keys[size] = order(distance, rank) << Block.ID_BITS | size;
    if (++size == sizeOfNextCut) {
      keepNearest();
      worst = buffers.keys[k - 1] >>> Block.ID_BITS;
      sizeOfNextCut = k + k / 8 + 1;
    }
  }

  /** The neighbours in order. Nothing may be called after this. */
  List<Neighbor> sorted() {
    if (size > 1) {
      keepNearest();
    }
    if (buffers.keys.length <= MOST_POOLED) {
      IDLE.give(buffers);
    }
    return size == 0
        ? List.of()
        : size == 1 ? List.of(found[0]) : Collections.unmodifiableList(Arrays.asList(found));
  }

  /** Sorts the neighbours and drops all but the first k. */
  private void keepNearest() {
    long[] keys = size <= INSERTION_SORT_UP_TO ? insertionSort(buffers.keys) : radixSort();
    size = Math.min(size, k);
    Neighbor[] inOrder = new Neighbor[size];
    for (int i = 0; i < size; i++) {
      inOrder[i] = found[(int) keys[i] & Block.ID_MASK];
      buffers.keys[i] = (keys[i] & ~(long) Block.ID_MASK) | i;
    }
    found = inOrder;
  }

  private long[] insertionSort(long[] keys) {
    for (int i = 1; i < size; i++) {
      long key = keys[i];
      int at = i;
      for (; at > 0 && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
      }
      keys[at] = key;
    }
    return keys;
  }

  /** Several times as fast as Arrays.sort on hundreds of keys, which defeat branch prediction. */
  private long[] radixSort() {
    int bits = Block.ID_BITS + Integer.SIZE - Integer.numberOfLeadingZeros(radius);
    int passes = (bits - 1) / (size < 1000 ? 8 : MOST_DIGIT_BITS) + 1;
    int digitBits = (bits - 1) / passes + 1;
    int mask = (1 << digitBits) - 1;
    if (buffers.spare.length < size) {
      buffers.spare = new long[buffers.keys.length];
    }
    int[] starts = buffers.starts;
    long[] from = buffers.keys;
    long[] to = buffers.spare;
    for (int shift = Block.ID_BITS; shift < Block.ID_BITS + bits; shift += digitBits) {
      Arrays.fill(starts, 0, mask + 1, 0);
      for (int i = 0; i < size; i++) {
        starts[(int) (from[i] >>> shift) & mask]++;
      }
      CountingSort.countsToStarts(starts, mask + 1);
      for (int i = 0; i < size; i++) {
        to[starts[(int) (from[i] >>> shift) & mask]++] = from[i];
      }
      long[] spare = from;
      from = to;
      to = spare;
    }
    return from;
  }
}
