package io.nearmiss.closs.internal.borders;

import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.internal.bags.NumberedBags;
import io.nearmiss.closs.internal.bags.SortedGrams;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRefHash;
import org.apache.lucene.util.FixedBitSet;

/**
 * The bags of a list of terms, on the heap, for the proximity graphs of very many centres.
 *
 * <p>A graph needs the centre's overlap with every term. Those numbers are bit-sliced (O'Neil and
 * Quass, "Improved Query Performance with Variant Indexes", 1997): one bit set holds every term's
 * ones digit, the next its twos digit, and so on. Three terms with the overlaps 1, 2 and 3 have the
 * ones 101 and the twos 011. Adding the holders of a common gram is then a binary addition of 64
 * terms at a time, in loops that the JIT compiler turns into vector instructions.
 *
 * @lucene.internal
 */
public final class BagTable {
  /** A gram that one term in this many holds is faster to add as a bit set than as a list. */
  private static final int COMMON = 256;

  private static final int[] NO_LIST = {};
  private static final long[] NO_BITS = {};

  private final int q;

  /** The length of a bit set with a bit for each term. */
  private final int longs;

  private final BytesRefHash keys;

  /** By its number, the terms that hold a gram: a list if it is rare, and else a bit set. */
  private final int[][] rareHolders;

  private final long[][] commonHolders;

  /** Terms are known by their index in the list. */
  public BagTable(List<String> terms, int q, Deadline deadline) throws IOException {
    this.q = SortedGrams.checkGramSize(q);
    NumberedBags bags = new NumberedBags();
    for (String term : terms) {
      deadline.check();
      bags.add(new SortedGrams(term, q));
    }
    longs = FixedBitSet.bits2words(terms.size());
    keys = bags.keys();
    rareHolders = bags.invert();
    commonHolders = new long[rareHolders.length][];
    for (int gram = 0; gram < rareHolders.length; gram++) {
      commonHolders[gram] = NO_BITS;
      if (rareHolders[gram].length > terms.size() / COMMON) {
        commonHolders[gram] = new long[longs];
        for (int term : rareHolders[gram]) {
          commonHolders[gram][term >>> 6] |= 1L << term;
        }
        rareHolders[gram] = NO_LIST;
      }
    }
  }

  /** A new counter. Each thread needs its own. */
  public Overlaps newOverlaps() {
    return new Overlaps();
  }

  /** The overlap of one centre at a time with every term. */
  public final class Overlaps {
    /** Overlaps below 2 to this power are tallied 64 terms at a time, and higher ones singly. */
    private static final int LOW_DIGITS = 3;

    private final long[] carry = new long[longs];
    private final long[] zeros = new long[longs];
    private long[][] digits = new long[0][];
    private int digitCount;
    private int bagSize;

    private Overlaps() {}

    /** Counts the overlaps with a centre, which need not be one of the terms, and returns this. */
    public Overlaps countFor(String centre) {
      SortedGrams bag = new SortedGrams(centre, q);
      IntStream.Builder known = IntStream.builder();
      bag.forEachKey(key -> known.add(keys.find(key)));
      int[] grams = known.build().filter(gram -> gram >= 0).toArray();
      clear(bag.size());
      // A full adder takes two bit sets at once, so each odd one waits for the next.
      int added = 0;
      long[] waiting = zeros;
      for (int gram : grams) {
        if (commonHolders[gram].length > 0) {
          if (++added % 2 == 1) {
            waiting = commonHolders[gram];
          } else {
            addTwo(waiting, commonHolders[gram], added);
          }
        }
      }
      if (added % 2 == 1) {
        addTwo(waiting, zeros, added);
      }
      for (int gram : grams) {
        for (int term : rareHolders[gram]) {
          increment(term);
        }
      }
      return this;
    }

    private void clear(int newBagSize) {
      bagSize = newBagSize;
      digitCount = Math.max(LOW_DIGITS, digitsOf(bagSize));
      if (digits.length < digitCount) {
        digits = new long[digitCount][longs];
      }
      for (int digit = 0; digit < digitCount; digit++) {
        Arrays.fill(digits[digit], 0);
      }
    }

    private static int digitsOf(int number) {
      return Integer.SIZE - Integer.numberOfLeadingZeros(number);
    }

    /** Adds two bit sets, after which no overlap is above {@code most}. */
    private void addTwo(long[] first, long[] second, int most) {
      assert digitsOf(most) <= digitCount;
      fullAdd(digits[0], first, second, carry);
      for (int digit = 1; digit < digitsOf(most); digit++) {
        halfAdd(digits[digit], carry);
      }
    }

    private static void fullAdd(long[] sum, long[] first, long[] second, long[] carry) {
      for (int i = 0; i < sum.length; i++) {
        long before = sum[i];
        long one = first[i] ^ second[i];
        long both = first[i] & second[i];
        sum[i] = before ^ one;
        carry[i] = both | (before & one);
      }
    }

    private static void halfAdd(long[] sum, long[] carry) {
      for (int i = 0; i < sum.length; i++) {
        long before = sum[i];
        long added = carry[i];
        sum[i] = before ^ added;
        carry[i] = before & added;
      }
    }

    private void increment(int term) {
      long bit = 1L << term;
      for (int digit = 0; bit != 0; digit++) {
        long before = digits[digit][term >>> 6];
        digits[digit][term >>> 6] = before ^ bit;
        bit &= before;
      }
    }

    /** The centre's overlap with one term. */
    public int of(int term) {
      int overlap = 0;
      for (int digit = 0; digit < digitCount; digit++) {
        overlap |= (int) (digits[digit][term >>> 6] >>> term & 1) << digit;
      }
      return overlap;
    }

    /** The centre's proximity graph. */
    public ProximityGraph graph() {
      int[] exactly = Arrays.copyOf(tallyLowDigits(), Math.max(1 << LOW_DIGITS, bagSize + 1));
      for (int term : atLeast(1 << LOW_DIGITS)) {
        int overlap = of(term);
        exactly[overlap % (1 << LOW_DIGITS)]--;
        exactly[overlap]++;
      }
      return ProximityGraph.ofHistogram(Arrays.copyOf(exactly, bagSize + 1));
    }

    /** How many terms have each overlap from 1 to 7, going by the three lowest digits alone. */
    private int[] tallyLowDigits() {
      long[] ones = digits[0];
      long[] twos = digits[1];
      long[] fours = digits[2];
      int[] tally = {
        0,
        shared(ones, ones, ones),
        shared(twos, twos, twos),
        shared(ones, twos, twos),
        shared(fours, fours, fours),
        shared(ones, fours, fours),
        shared(twos, fours, fours),
        shared(ones, twos, fours)
      };
      // So far the tally of 1 includes 3, 5 and 7, and so on. Inclusion-exclusion takes those out.
      for (int digit = 1; digit < tally.length; digit <<= 1) {
        for (int overlap = 1; overlap < tally.length; overlap++) {
          tally[overlap] -= (overlap & digit) == 0 ? tally[overlap | digit] : 0;
        }
      }
      return tally;
    }

    private static int shared(long[] a, long[] b, long[] c) {
      int bits = 0;
      for (int i = 0; i < a.length; i++) {
        bits += Long.bitCount(a[i] & b[i] & c[i]);
      }
      return bits;
    }

    /** The terms that share at least so many grams, from 1, with the centre, in rising order. */
    public int[] atLeast(int overlap) {
      if (SortedGrams.checkOverlap(overlap) > bagSize) {
        return NO_LIST;
      }
      // Compares in binary, from the lowest digit that matters to the highest.
      long[] enough = carry;
      int lowest = Integer.numberOfTrailingZeros(overlap);
      System.arraycopy(digits[lowest], 0, enough, 0, longs);
      for (int digit = lowest + 1; digit < digitCount; digit++) {
        long[] bits = digits[digit];
        // Where the wanted digit is 1 the term needs it too; where it is 0, having it suffices.
        long optional = (overlap >>> digit & 1) - 1L;
        for (int i = 0; i < enough.length; i++) {
          enough[i] = (enough[i] & bits[i]) | ((enough[i] | bits[i]) & optional);
        }
      }
      IntStream.Builder terms = IntStream.builder();
      for (int i = 0; i < enough.length; i++) {
        for (long bits = enough[i]; bits != 0; bits &= bits - 1) {
          terms.add(i << 6 | Long.numberOfTrailingZeros(bits));
        }
      }
      return terms.build().toArray();
    }
  }
}
