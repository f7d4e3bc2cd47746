package io.nearmiss.closs.internal.pairs;

import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.Neighbor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The most frequent whole values, among which a rarer one finds its nearest. Immutable.
 *
 * <p>A search scans the centres of nearly its own length. Each has a signature of 128 bits that
 * says which characters it has once, twice, three and four times. An edit sets at most one bit and
 * clears at most one, so most centres are ruled out by counting bits. There are at most {@link
 * #MOST} centres, which bounds the time for a value.
 *
 * @lucene.internal
 */
public final class NearestCentres {
  /** The most centres. */
  static final int MOST = 16_384;

  /** The most code points of a value that is compared whole. */
  public static final int LONGEST = 128;

  private static final int MOST_EDITS = 6;
  private static final int CHARACTERS_PER_EDIT = 4;
  private static final int CLASSES = 32;

  private final long leastCount;

  /** The centres by rising length, and where those of each length start. */
  private final String[] centres;

  private final int[] starts = new int[LONGEST + 2];
  private final long[] counts;
  private final long[] signatures;

  /** Takes the most frequent of the values that occur more than once. */
  public NearestCentres(TermTable values) {
    leastCount = Math.max(2, TermTable.sum(values.countAtRank(MOST), 1));
    centres =
        IntStream.range(0, values.size())
            .filter(ord -> values.count(ord) >= leastCount && isCompared(values.term(ord)))
            .mapToObj(values::term)
            .sorted(Comparator.comparingInt(ValueForms::length))
            .toArray(String[]::new);
    counts = new long[centres.length];
    signatures = new long[2 * centres.length];
    for (int i = 0; i < centres.length; i++) {
      counts[i] = values.count(centres[i]);
      System.arraycopy(signature(centres[i]), 0, signatures, 2 * i, 2);
      starts[ValueForms.length(centres[i]) + 1]++;
    }
    for (int length = 1; length < starts.length; length++) {
      starts[length] += starts[length - 1];
    }
  }

  /** Whether a value is compared whole. Short and long ones, and addresses, are not. */
  public static boolean isCompared(String value) {
    int length = ValueForms.length(value);
    return length >= PairLimits.SHORTEST
        && length <= LONGEST
        && !PairLimits.isAddress(value)
        && value.codePoints().noneMatch(next -> Character.getType(next) == Character.SURROGATE);
  }

  /** The most edits from a value of some length to its centre. */
  public static int mostEdits(int length) {
    return Math.min(MOST_EDITS, length / CHARACTERS_PER_EDIT);
  }

  /** The most edits from a centre of some length to a value, which may be longer. */
  public static int mostEditsFromCentre(int length) {
    return Math.min(MOST_EDITS, length / (CHARACTERS_PER_EDIT - 1));
  }

  /** The count from which a value is a centre. */
  public long leastCount() {
    return leastCount;
  }

  /** All centres. */
  public List<String> all() {
    return List.of(centres);
  }

  /** The other centres with at least a count that are fewest edits from a value, within reach. */
  public List<Neighbor> of(String value, long leastCentreCount) {
    int length = ValueForms.length(value);
    int reach = mostEdits(length);
    long[] mine = signature(value);
    List<Neighbor> nearest = new ArrayList<>();
    int end = starts[Math.min(LONGEST, length + reach) + 1];
    for (int i = starts[length - reach]; i < end; i++) {
      long low = signatures[2 * i];
      long high = signatures[2 * i + 1];
      if (Long.bitCount(low & ~mine[0]) + Long.bitCount(high & ~mine[1]) <= reach
          && Long.bitCount(mine[0] & ~low) + Long.bitCount(mine[1] & ~high) <= reach
          && counts[i] >= leastCentreCount) {
        int edits = PairLimits.EDITS.between(value, centres[i], reach);
        if (edits > 0 && edits <= reach) {
          if (edits < reach) {
            nearest.clear();
            reach = edits;
          }
          nearest.add(new Neighbor(centres[i], edits, counts[i]));
        }
      }
    }
    return nearest;
  }

  private static long[] signature(String value) {
    long[] bits = new long[2];
    for (int next : ValueForms.codePoints(value)) {
      int bit = next % CLASSES;
      while (bit < 2 * Long.SIZE && (bits[bit / Long.SIZE] & 1L << bit) != 0) {
        bit += CLASSES;
      }
      if (bit < 2 * Long.SIZE) {
        bits[bit / Long.SIZE] |= 1L << bit;
      }
    }
    return bits;
  }
}
