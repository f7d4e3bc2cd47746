package io.nearmiss.dindex.internal.search;

import java.util.Arrays;
import org.apache.lucene.util.BitUtil;

/**
 * Counts how often each of a run of terms is hit. Each round counts from above the last one's
 * highest count, so the counters seldom have to be cleared.
 */
final class HitCounts {
  private static final int MOST = 0xFF;

  /** By the low bits of a term's number, which differ within a run. */
  private byte[] counters = new byte[0];

  private int used;
  private int mask;
  private int zero;
  private int enough;

  /** Starts a round for a run of so many terms. */
  void start(int terms, int hitsNeeded) {
    if (enough + hitsNeeded > MOST) {
      Arrays.fill(counters, 0, used, (byte) 0);
      used = 0;
      enough = 0;
    }
    zero = enough;
    enough += hitsNeeded;
    mask = BitUtil.nextHighestPowerOfTwo(Math.max(1, terms)) - 1;
    used = Math.max(used, mask + 1);
    if (counters.length < used) {
      counters = new byte[used];
    }
  }

  /**
   * Counts a hit on each term in a range, and moves those that have just had enough to its front.
   *
   * @return where they end
   */
  int keepCompleted(int[] terms, int from, int to) {
    int kept = from;
    for (int i = from; i < to; i++) {
      int term = terms[i];
      int hits = Math.max(zero, counters[term & mask] & MOST) + 1;
      counters[term & mask] = (byte) Math.min(hits, enough);
      terms[kept] = term;
      kept += ((hits ^ enough) - 1) >>> 31;
    }
    return kept;
  }
}
