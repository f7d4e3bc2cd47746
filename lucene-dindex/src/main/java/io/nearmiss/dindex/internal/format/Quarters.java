package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import io.nearmiss.dindex.internal.symbols.Symbols;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.store.DataInput;

/**
 * Key tables for short terms of one length, at radii up to 2.
 *
 * <p>A term is cut into four <em>quarters</em>. Two edits leave at least two of them whole, by the
 * pigeonhole principle, so the term is filed under each of the six pairs of quarters. One edit
 * leaves the first or the second half whole, and needs two of the tables. A pair holds half the
 * term, which makes a far better key than a single short {@link Pieces piece} would.
 *
 * <p>The query {@code re·ci·ev·e} finds {@code re·ce·iv·e} in the table of the first and last
 * quarters, under the key ({@code re}, {@code e}).
 *
 * <p>The quarters hold equal shares of the terms' entropy, not of their length, so a prefix that
 * all terms share is in none.
 *
 * @lucene.internal
 */
public final class Quarters {
  private static final int MAX_EDITS = 2;

  /** The pairs of quarters. The first {@link #PAIRS_NEEDED}[r] of them serve radius r. */
  private static final int[][] PAIRS = {{0, 1}, {2, 3}, {0, 3}, {1, 2}, {0, 2}, {1, 3}};

  private static final int[] PAIRS_NEEDED = {1, 2, 6};

  /** A pair, its quarters a and b, and how far edits have moved each of them in the query. */
  private record Placing(int pair, int a, int moveA, int b, int moveB) {}

  /** By edits, and by the difference in length plus those edits. */
  private static final Placing[][][] PLACINGS = new Placing[MAX_EDITS + 1][][];

  static {
    for (int edits = 0; edits <= MAX_EDITS; edits++) {
      PLACINGS[edits] = new Placing[2 * edits + 1][];
      for (int gap = -edits; gap <= edits; gap++) {
        PLACINGS[edits][gap + edits] = placings(edits, gap);
      }
    }
  }

  private static final int SAMPLE = 256;

  /** Terms in one bucket are half alike, so their tags differ by this share of the usual. */
  private static final float SPREAD_IN_BUCKET = 0.6f;

  private final int length;

  /** Where each quarter's key starts, and where the last one ends. */
  private final int[] edges = new int[5];

  private final KeyTable[] tables;

  /** By edits and difference in length. */
  private final long[][] costs = new long[MAX_EDITS + 1][MAX_EDITS + 1];

  Quarters(
      DataInput meta,
      int length,
      int first,
      int count,
      int entryBytes,
      Sketcher tagSketcher,
      int meanTagFlips)
      throws IOException {
    this.length = length;
    for (int i = 0; i < edges.length; i++) {
      edges[i] = meta.readVInt();
    }
    tables = new KeyTable[PAIRS_NEEDED[maxEdits(length)]];
    for (int pair = 0; pair < tables.length; pair++) {
      tables[pair] = KeyTable.read(meta, entryBytes, first, count);
    }
    for (int gap = 0; gap <= MAX_EDITS; gap++) {
      SketchSpread inBucket = new SketchSpread((int) (meanTagFlips * SPREAD_IN_BUCKET) + gap);
      for (int edits = gap; edits <= maxEdits(length); edits++) {
        costs[edits][gap] = cost(edits, inBucket.within(tagSketcher.maxFlips(edits, gap, false)));
      }
    }
  }

  /** Under four symbols, two edits can spoil every quarter that holds one. */
  private static int maxEdits(int length) {
    return length < 4 ? 1 : MAX_EDITS;
  }

  private long cost(int edits, float tagsPassing) {
    int probes = 0;
    long entries = 0;
    for (int pair = 0; pair < PAIRS_NEEDED[edits]; pair++) {
      // Neighbouring quarters, and the two at the ends, usually have one place to be probed at.
      int moves = PAIRS[pair][0] + 1 == PAIRS[pair][1] || pair == 2 ? 1 : 2;
      probes += moves;
      entries += (long) moves * tables[pair].meanBucketSize();
    }
    float hits = entries * tagsPassing;
    return CostModel.ofTables(probes, entries, hits, hits / 2, length, edits);
  }

  static void write(EncodedTerms terms, int length, KeyTable.Writer table, BlockOutput out)
      throws IOException {
    int shift = terms.alphabet.shift;
    int count = terms.count(length);
    int[] edges = edges(terms, length);
    assert edges[0] <= edges[1]
        && edges[1] <= edges[2]
        && edges[2] <= edges[3]
        && edges[4] <= length;
    for (int edge : edges) {
      out.meta().writeVInt(edge);
    }
    for (int[] pair : Arrays.copyOf(PAIRS, PAIRS_NEEDED[maxEdits(length)])) {
      int at = edges[pair[0]];
      int size = keySize(edges, pair[0], shift);
      int otherAt = edges[pair[1]];
      int otherSize = keySize(edges, pair[1], shift);
      table.start(terms.first(length), count);
      for (int i = 0, start = terms.start(length, 0); i < count; i++, start += length << shift) {
        table.add(
            KeyTable.key(
                Symbols.run(terms.symbols, start, at, size, shift),
                Symbols.run(terms.symbols, start, otherAt, otherSize, shift)));
      }
      table.finish();
    }
  }

  /** Cuts at the quartiles of the positions' entropy, leaving out ends that all terms share. */
  private static int[] edges(EncodedTerms terms, int length) {
    double[] before = new double[length + 1];
    for (int position = 0; position < length; position++) {
      before[position + 1] = before[position] + entropy(terms, length, position);
    }
    int[] edges = new int[5];
    for (int quarter = 0; quarter < edges.length; quarter++) {
      double wanted = before[length] * quarter / 4;
      for (int position = 1; position <= length; position++) {
        double gain =
            Math.abs(before[edges[quarter]] - wanted) - Math.abs(before[position] - wanted);
        if (gain > 0 || (gain == 0 && quarter < 4)) {
          edges[quarter] = position;
        }
      }
    }
    edges[4] = Math.max(edges[3], edges[4]);
    return edges;
  }

  /** The collision entropy of a position: −log of the chance that two terms agree there. */
  private static double entropy(EncodedTerms terms, int length, int position) {
    int sample = Math.min(SAMPLE, terms.count(length));
    int[] counts = new int[256];
    int agreeing = 0;
    for (int i = 0; i < sample; i++) {
      int start = terms.start(length, i * terms.count(length) / sample);
      agreeing +=
          2 * counts[Symbols.get(terms.symbols, start, position, terms.alphabet.shift) & 0xFF]++
              + 1;
    }
    return Math.log((double) sample * sample / agreeing);
  }

  private static int keySize(int[] edges, int quarter, int shift) {
    return Math.min(edges[quarter + 1] - edges[quarter], Long.BYTES >> shift);
  }

  public long costAt(int edits, int gap) {
    return edits > maxEdits(length) || gap > edits ? CostModel.IMPOSSIBLE : costs[edits][gap];
  }

  /** Adds the probes that find every term of this length within the edits. */
  public void probe(EncodedQuery query, int edits, ProbeSink probes) {
    assert edits <= maxEdits(length);
    for (Placing placing : PLACINGS[edits][query.length - length + edits]) {
      probe(
          query, tables[placing.pair], placing.a, placing.moveA, placing.b, placing.moveB, probes);
    }
  }

  /**
   * Where the pairs can lie in a query that is longer by {@code gap}. Each other quarter before,
   * between or after a pair moves it by at most one place. If a single quarter holds both edits,
   * three are whole, and some pair of those has the spoilt one next to the third, which allows for
   * a move by two.
   */
  private static Placing[] placings(int edits, int gap) {
    List<Placing> all = new ArrayList<>();
    for (int pair = 0; pair < PAIRS_NEEDED[edits]; pair++) {
      int a = PAIRS[pair][0];
      int b = PAIRS[pair][1];
      for (int moveA = -a; moveA <= a; moveA++) {
        int from = Math.max(moveA - (b - a - 1), gap - (3 - b));
        int to = Math.min(moveA + (b - a - 1), gap + (3 - b));
        for (int moveB = from; moveB <= to; moveB++) {
          if (Math.abs(moveA) + Math.abs(moveB - moveA) + Math.abs(gap - moveB) <= edits) {
            all.add(new Placing(pair, a, moveA, b, moveB));
          }
        }
      }
    }
    return all.toArray(new Placing[0]);
  }

  private void probe(
      EncodedQuery query, KeyTable table, int a, int moveA, int b, int moveB, ProbeSink probes) {
    int atA = edges[a] + moveA;
    int atB = edges[b] + moveB;
    int sizeA = keySize(edges, a, query.shift);
    int sizeB = keySize(edges, b, query.shift);
    if (!query.has(atA, sizeA) || !query.has(atB, sizeB)) {
      return;
    }
    long runA = query.run(atA, sizeA);
    long runB = query.run(atB, sizeB);
    probes.add(table, KeyTable.key(runA, runB));
    if (query.swaps) {
      // A swap across a border would spoil two quarters, so the earlier is also tried with it
      // undone.
      boolean joined = edges[a + 1] == edges[b] && sizeB > 0;
      long swappedA = joined ? runA : query.runWithLastSwapped(atA, sizeA);
      long swappedB = b == 3 ? runB : query.runWithLastSwapped(atB, sizeB);
      if (swappedA != runA) {
        probes.add(table, KeyTable.key(swappedA, runB));
      }
      if (swappedB != runB) {
        probes.add(table, KeyTable.key(runA, swappedB));
      }
      if (swappedA != runA && swappedB != runB) {
        probes.add(table, KeyTable.key(swappedA, swappedB));
      }
    }
  }
}
