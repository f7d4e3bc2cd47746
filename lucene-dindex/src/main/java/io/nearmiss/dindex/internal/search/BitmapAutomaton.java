package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.LengthGroup;
import io.nearmiss.dindex.internal.format.PositionBitmaps;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.io.IOException;
import java.util.Arrays;

/**
 * Runs the Levenshtein automaton on thousands of terms at once, over {@link PositionBitmaps}. It is
 * the bit-parallel simulation of Wu and Manber ("Fast text searching allowing errors", 1992), with
 * a bit for each term where theirs has one for each position.
 *
 * <p>A <em>state</em> (j, d, e) is a row of bits: the terms whose first j symbols are at most e
 * edits from the query's first j + d. A term gets there by a match from (j − 1, d, e), or by one
 * edit from a state with e − 1. So each state is a few ANDs and ORs of whole rows, in loops that
 * the JIT compiler vectorises. With Δ the query's length minus the terms', only states with |d| ≤ e
 * ≤ r − |Δ − d| can lead to a match: eight for each j at radius 3. For a search by prefix, every
 * state with j + d at the end of the query is a match.
 *
 * <p>Take the query {@code cut} and the terms {@code cat}, {@code cot} and {@code dog}, with d = 0:
 *
 * <pre>
 * j   terms with the query's symbol   e = 0   e = 1
 * 1   110                             110     111
 * 2   000                             000     110
 * 3   110                             000     110     cat and cot are one edit away
 * </pre>
 *
 * @lucene.internal
 */
public final class BitmapAutomaton {
  public static final int MAX_EDITS = 12;

  /**
   * The longs of a row that are worked on at a time, so that the states stay in the CPU's cache.
   */
  private static final int LONGS_PER_SPAN = 256;

  static final int LONGEST_SPAN = LONGS_PER_SPAN * Long.SIZE;
  private static final int DIAGONALS = 2 * MAX_EDITS + 3;
  private static final long[] NONE = new long[LONGS_PER_SPAN];
  static final long[] ALL = new long[LONGS_PER_SPAN];

  static {
    Arrays.fill(ALL, -1);
  }

  // Three generations of j: a swap looks two back. Rows are allocated when first needed.
  private final long[][] states = new long[3 * DIAGONALS * (MAX_EDITS + 1)][];
  private final Planes planes = new Planes(LONGS_PER_SPAN);

  /** By j and d, the terms that have the query's symbol j + d as their symbol j. */
  private final long[][] equal = new long[2 * DIAGONALS][];

  /** For each d at the current j, the state with the most edits, which holds the others. */
  private final long[][] widest = new long[DIAGONALS][];

  /** By number of edits, the terms that match. */
  private final long[][] ends = new long[MAX_EDITS + 1][];

  private final long[][] prefixEnds = new long[MAX_EDITS + 1][];
  private int queryLength;

  /** The range of a row's longs outside which no term can match any more. */
  private int from;

  private int to;

  /**
   * Proposes the matches among a span of a group's terms that starts at a multiple of 64, with
   * their edits.
   */
  void run(
      SearchState search,
      LengthGroup group,
      int firstIndex,
      int count,
      EncodedQuery query,
      int edits,
      CandidateSink hits)
      throws IOException {
    assert edits <= MAX_EDITS && firstIndex % Long.SIZE == 0 && count <= LONGEST_SPAN;
    queryLength = query.length;
    boolean asPrefix = search.target.isPrefix();
    int gap = asPrefix ? 0 : query.length - group.length;
    int slack = asPrefix ? edits : (edits - Math.abs(gap)) / 2;
    int columns = Math.min(group.length, queryLength + edits);
    // A swap pairs each term symbol with the query's symbols to either side.
    int beside = query.swaps && !asPrefix && edits > Math.abs(gap) ? 1 : 0;
    int longs = PositionBitmaps.longsPerRow(count);
    from = 0;
    to = longs;
    for (int j = 0; j <= columns && from < to; j++) {
      int lowest = Math.max(Math.min(0, gap) - slack, 1 - j);
      int highest = Math.min(Math.max(0, gap) + slack, queryLength - j);
      if (j > 0) {
        planes.read(search, group, j - 1, firstIndex / Long.SIZE, from, to);
        int end = Math.min(highest + beside, queryLength - j) + 1;
        for (int d = Math.max(lowest - beside, 1 - j); d < end; d++) {
          planes.select(query.symbol(j + d - 1), row(equal, equalSlot(j, d)));
        }
      }
      int alive = 0;
      for (int d = lowest; d < highest + 1; d++) {
        int allowed = asPrefix ? edits : edits - Math.abs(gap - d);
        int maxEdits = Math.min(allowed, Math.max(j, j + d) - 1);
        for (int e = Math.abs(d); e < maxEdits + 1; e++) {
          step(j, d, e, query.swaps);
        }
        widest[alive++] = state(j, d, allowed);
      }
      if (asPrefix) {
        addPrefixEnds(j, edits);
      }
      if (j > edits) {
        narrowTo(alive);
      }
    }
    if (asPrefix) {
      from = 0;
      to = longs;
    }
    for (int e = Math.abs(gap); e <= edits; e++) {
      ends[e] = asPrefix ? prefixEnds[e] : state(columns, gap, e);
    }
    report(Math.abs(gap), edits, group, firstIndex, hits);
  }

  /**
   * Drops the longs at both ends in which none of so many {@link #widest} states has a term. Terms
   * of equal count lie in dictionary order, so those that stay alive lie close together.
   */
  private void narrowTo(int states) {
    while (from < to && isDead(from, states)) {
      from++;
    }
    while (from < to && isDead(to - 1, states)) {
      to--;
    }
  }

  private boolean isDead(int at, int states) {
    long alive = 0;
    for (int i = 0; i < states; i++) {
      alive |= widest[i][at];
    }
    return alive == 0;
  }

  private void addPrefixEnds(int j, int edits) {
    for (int e = 0; e <= edits; e++) {
      if (j == 0) {
        Arrays.fill(row(prefixEnds, e), from, to, 0);
      }
      if (e >= Math.abs(queryLength - j)) {
        union(prefixEnds[e], state(j, queryLength - j, e), NONE);
      }
    }
  }

  private void step(int j, int d, int e, boolean swaps) {
    long[] out = row(states, stateSlot(j, d, e));
    long[] same = state(j - 1, d, e);
    long[] equals = equal[equalSlot(j, d)];
    long[] substituted = state(j - 1, d, e - 1);
    long[] termAhead = state(j - 1, d + 1, e - 1);
    long[] queryAhead = state(j, d - 1, e - 1);
    if (substituted == NONE) {
      // On the outermost diagonal for its edits, a state has one neighbour at most.
      match(out, same, equals, d < 0 ? termAhead : queryAhead);
    } else {
      match(out, same, equals, substituted, termAhead, queryAhead);
    }
    long[] beforeSwap = swaps ? state(j - 2, d, e - 1) : NONE;
    if (beforeSwap != NONE) {
      swap(out, beforeSwap, equal[equalSlot(j, d - 1)], equal[equalSlot(j - 1, d + 1)]);
    }
  }

  private void match(long[] out, long[] same, long[] equals, long[] substituted) {
    for (int i = from; i < to; i++) {
      out[i] = (same[i] & equals[i]) | substituted[i];
    }
  }

  private void match(long[] out, long[] same, long[] equals, long[] one, long[] two, long[] three) {
    for (int i = from; i < to; i++) {
      out[i] = (same[i] & equals[i]) | one[i] | two[i] | three[i];
    }
  }

  private void union(long[] out, long[] one, long[] other) {
    for (int i = from; i < to; i++) {
      out[i] |= one[i] | other[i];
    }
  }

  private void swap(long[] out, long[] before, long[] first, long[] second) {
    for (int i = from; i < to; i++) {
      out[i] |= before[i] & first[i] & second[i];
    }
  }

  private void report(
      int minEdits, int maxEdits, LengthGroup group, int firstIndex, CandidateSink hits) {
    long[] matches = ends[maxEdits];
    for (int i = from; i < to; i++) {
      for (long bits = matches[i]; bits != 0; bits &= bits - 1) {
        int bit = Long.numberOfTrailingZeros(bits);
        int edits = maxEdits;
        for (int e = minEdits; e < maxEdits; e++) {
          edits -= (int) (ends[e][i] >>> bit) & 1;
        }
        int index = firstIndex + i * Long.SIZE + bit;
        if (index < group.count) {
          hits.add(group.address(index), edits);
        }
      }
    }
  }

  /** A state's row. Those that hold no term, or every term, are never computed. */
  private long[] state(int j, int d, int e) {
    if (j < 0 || j + d < 0 || j + d > queryLength || e < Math.abs(d)) {
      return NONE;
    }
    return e >= Math.max(j, j + d) ? ALL : states[stateSlot(j, d, e)];
  }

  private static int stateSlot(int j, int d, int e) {
    return (j % 3 * DIAGONALS + d + MAX_EDITS + 1) * (MAX_EDITS + 1) + e;
  }

  private static int equalSlot(int j, int d) {
    return (j & 1) * DIAGONALS + d + MAX_EDITS + 1;
  }

  private static long[] row(long[][] rows, int slot) {
    if (rows[slot] == null) {
      rows[slot] = new long[LONGS_PER_SPAN];
    }
    return rows[slot];
  }
}
