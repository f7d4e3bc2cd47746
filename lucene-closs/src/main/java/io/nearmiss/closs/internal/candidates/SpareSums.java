package io.nearmiss.closs.internal.candidates;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A pool of arrays of zeros. One has up to a few megabytes, and allocating that for each query took
 * several times as long as the search. A thread gets its own back if it can, as its processor's
 * cache still holds that one. Thread-safe.
 */
final class SpareSums {
  private static final int MOST = 2 * Runtime.getRuntime().availableProcessors();

  /** By the id of the thread that gave each back, the oldest first. */
  private final Map<Long, char[]> spare = new LinkedHashMap<>();

  char[] take(int length) {
    char[] sums;
    synchronized (this) {
      sums = spare.remove(Thread.currentThread().getId());
      if (sums == null && !spare.isEmpty()) {
        sums = spare.remove(spare.keySet().iterator().next());
      }
    }
    return sums != null && sums.length >= length ? sums : new char[length];
  }

  /** Takes back an array that has only zeros again. */
  synchronized void giveBack(char[] sums) {
    if (spare.size() < MOST) {
      spare.put(Thread.currentThread().getId(), sums);
    }
  }
}
