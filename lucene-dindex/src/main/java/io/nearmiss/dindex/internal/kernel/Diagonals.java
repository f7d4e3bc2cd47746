package io.nearmiss.dindex.internal.kernel;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.Symbols;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/**
 * Ukkonen's algorithm: for each number of edits in turn, how far along each diagonal of the table
 * they reach. Equal stretches are skipped eight bytes at a time, so length hardly matters.
 */
final class Diagonals {
  private static final int UNREACHED = Integer.MIN_VALUE / 2;

  /** By diagonal d, the term symbols consumed when the query has consumed d more. */
  private int[] furthest = new int[0];

  /** The distance to a term, or the limit plus one. */
  int distance(EncodedQuery encoded, byte[] term, int termStart, int termLength, int limit) {
    byte[] query = encoded.symbols;
    int queryLength = encoded.length;
    int shift = encoded.shift;
    int gap = queryLength - termLength;
    if (Math.abs(gap) > limit) {
      return limit + 1;
    }
    int middle = limit + 1;
    if (furthest.length < 2 * middle + 1) {
      furthest = ArrayUtil.grow(furthest, 2 * middle + 1);
    }
    Arrays.fill(furthest, 0, 2 * middle + 1, UNREACHED);
    furthest[middle] = -1;
    for (int edits = 0; edits <= limit; edits++) {
      int lowest = Math.max(Math.max(-edits, -termLength), gap - (limit - edits));
      int highest = Math.min(Math.min(edits, queryLength), gap + (limit - edits));
      int below = furthest[middle + lowest - 1];
      for (int d = lowest; d < highest + 1; d++) {
        int same = furthest[middle + d];
        int end = Math.min(termLength, queryLength - d);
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
        if (d == gap && j >= end) {
          return edits;
        }
        below = same;
        furthest[middle + d] = Math.min(j, end);
      }
    }
    return limit + 1;
  }
}
