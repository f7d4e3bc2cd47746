package io.nearmiss.dindex.internal.search;

import java.util.Arrays;
import org.apache.lucene.util.BitUtil;

/**
 * Counts how often each term of a key table is hit, in one byte per term.
 *
 * <p>Clearing the counters would cost more than most searches. So each round counts up from the
 * last round's highest value, and treats anything lower as zero. Only when a byte would overflow
 * are they cleared.
 */
final class HitCounts {
  private static final int MAX_COUNT = 0xFF;

  /** By the low bits of a term's number, which are distinct within a table's range. */
  private byte[] counters = new byte[0];

  private int used;
  private int mask;
  private int zero;
  private int enough;

  /** Starts a round for a table of so many terms. */
  void start(int terms, int hitsNeeded) {
    assert hitsNeeded >= 1 && hitsNeeded <= MAX_COUNT;
    if (enough + hitsNeeded > MAX_COUNT) {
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
      int hits = Math.max(zero, counters[term & mask] & MAX_COUNT) + 1;
      counters[term & mask] = (byte) Math.min(hits, enough);
      terms[kept] = term;
      // Keeps the term if hits == enough, without a branch.
      kept += ((hits ^ enough) - 1) >>> 31;
    }
    return kept;
  }
}
