package io.nearmiss.dindex.internal.kernel;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.Symbols;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/**
 * The edit distance of one pair, in time that hardly depends on their length (Ukkonen, "Algorithms
 * for approximate string matching", 1985).
 *
 * <p>Along a diagonal of the dynamic-programming table the values never fall. So it is enough to
 * know, for each number of edits in turn, how far they reach on each diagonal: one step beyond what
 * one edit less reached on it or beside it, and then for as long as the strings agree. Those equal
 * stretches are skipped eight bytes at a time.
 *
 * <p>For {@code recieve} and {@code receive}, no edit reaches 3 symbols along the main diagonal,
 * one reaches 4, and two reach 5 and then slide over {@code ve} to the end. The distance is 2.
 */
final class Diagonals {
  private static final int UNREACHED = Integer.MIN_VALUE / 2;

  /** By diagonal d, the term symbols consumed when the query has consumed d more. */
  private int[] furthest = new int[0];

  /**
   * The distance to a term, or to its nearest prefix if the query says so, or the limit plus one.
   */
  int distance(EncodedQuery encoded, byte[] term, int termStart, int termLength, int limit) {
    byte[] query = encoded.symbols;
    int queryLength = encoded.length;
    int shift = encoded.shift;
    int gap = queryLength - termLength;
    boolean asPrefix = encoded.asPrefix;
    if ((asPrefix ? gap : Math.abs(gap)) > limit) {
      return limit + 1;
    }
    int middle = limit + 1;
    if (furthest.length < 2 * middle + 1) {
      furthest = ArrayUtil.grow(furthest, 2 * middle + 1);
    }
    Arrays.fill(furthest, 0, 2 * middle + 1, UNREACHED);
    furthest[middle] = -1;
    for (int edits = 0; edits <= limit; edits++) {
      // Only diagonals from which the edits that are left can still reach the last cell.
      int lowest = Math.max(Math.max(-edits, -termLength), gap - (limit - edits));
      int highest =
          Math.min(Math.min(edits, queryLength), asPrefix ? limit : gap + (limit - edits));
      int below = furthest[middle + lowest - 1];
      for (int d = lowest; d < highest + 1; d++) {
        int same = furthest[middle + d];
        int end = Math.min(termLength, queryLength - d);
        // A substitution, an insertion or a deletion, and then perhaps a swap.
        int j = Math.max(Math.max(same, furthest[middle + d + 1]) + 1, below);
        if (encoded.swaps
            && same >= 0
            && same + 2 <= end
            && encoded.symbol(same + d) == Symbols.get(term, termStart, same + 1, shift)
            && encoded.symbol(same + d + 1) == Symbols.get(term, termStart, same, shift)) {
          j = Math.max(j, same + 2);
        }
        while (j < end) {
          long differing =
              Symbols.longAt(query, (j + d) << shift)
                  ^ Symbols.longAt(term, termStart + (j << shift));
          j += Long.numberOfTrailingZeros(differing) >>> (shift + 3);
          if (differing != 0) {
            break;
          }
        }
        if (j >= end && (asPrefix ? d >= gap : d == gap)) {
          return edits;
        }
        below = same;
        furthest[middle + d] = Math.min(j, end);
      }
    }
    return limit + 1;
  }
}
