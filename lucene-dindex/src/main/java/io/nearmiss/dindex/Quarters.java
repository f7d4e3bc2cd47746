package io.nearmiss.dindex;

import java.io.IOException;
import org.apache.lucene.store.DataInput;

/**
 * Key tables for short terms of one length, at radii up to 2. Two edits leave two of a term's four
 * quarters whole, so the term is filed under each of the six pairs. One edit leaves a half whole.
 */
final class Quarters {
  static final int MAX_EDITS = 2;

  /** The first {@link #PAIRS_NEEDED}[r] of these serve radius r. */
  private static final int[][] PAIRS = {{0, 1}, {2, 3}, {0, 3}, {1, 2}, {0, 2}, {1, 3}};

  private static final int[] PAIRS_NEEDED = {1, 2, 6};

  private final int length;
  private final KeyTable[] tables = new KeyTable[PAIRS.length];

  Quarters(DataInput meta, int length, int count) throws IOException {
    this.length = length;
    for (int pair = 0; pair < PAIRS.length; pair++) {
      tables[pair] = KeyTable.read(meta, count);
    }
  }

  static void write(EncodedTerms terms, int length, KeyTable.Writer table) throws IOException {
    int shift = terms.alphabet.shift;
    int count = terms.count(length);
    for (int[] pair : PAIRS) {
      int at = edge(length, pair[0]);
      int size = keySize(length, pair[0], shift);
      int otherAt = edge(length, pair[1]);
      int otherSize = keySize(length, pair[1], shift);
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

  private static int edge(int length, int quarter) {
    return (length * quarter + 2) >> 2;
  }

  private static int keySize(int length, int quarter, int shift) {
    return Math.min(edge(length, quarter + 1) - edge(length, quarter), Long.BYTES >> shift);
  }

  /** Adds the probes that find every term of this length within the edits. */
  void probe(EncodedQuery query, int edits, Probes probes) {
    int gap = query.length - length;
    for (int pair = 0; pair < PAIRS_NEEDED[edits]; pair++) {
      // A quarter moves by at most one for each spoilt quarter between it and either end. Where one
      // quarter holds both edits, some pair has that quarter and a spare one in the same stretch.
      int a = PAIRS[pair][0];
      int b = PAIRS[pair][1];
      for (int moveA = -a; moveA <= a; moveA++) {
        int from = Math.max(moveA - (b - a - 1), gap - (3 - b));
        int to = Math.min(moveA + (b - a - 1), gap + (3 - b));
        for (int moveB = from; moveB <= to; moveB++) {
          probe(query, pair, moveA, moveB, probes);
        }
      }
    }
  }

  private void probe(EncodedQuery query, int pair, int moveA, int moveB, Probes probes) {
    int a = PAIRS[pair][0];
    int b = PAIRS[pair][1];
    if (edge(length, a) + moveA < 0 || edge(length, b + 1) + moveB > query.length) {
      return;
    }
    if (edge(length, b) + moveB < 0 || edge(length, a + 1) + moveA > query.length) {
      return;
    }
    long runA = run(query, a, moveA);
    long runB = run(query, b, moveB);
    probes.add(tables[pair], KeyTable.key(runA, runB));
    if (query.swaps) {
      // A swap across an edge is blamed on the later quarter, so the earlier one may end swapped.
      long swappedA = endSwapped(query, a, b, moveA, runA);
      long swappedB = endSwapped(query, b, 4, moveB, runB);
      if (swappedA != runA) {
        probes.add(tables[pair], KeyTable.key(swappedA, runB));
      }
      if (swappedB != runB) {
        probes.add(tables[pair], KeyTable.key(runA, swappedB));
      }
      if (swappedA != runA && swappedB != runB) {
        probes.add(tables[pair], KeyTable.key(swappedA, swappedB));
      }
    }
  }

  private long run(EncodedQuery query, int quarter, int move) {
    int size = keySize(length, quarter, query.shift);
    return Symbols.run(query.symbols, 0, edge(length, quarter) + move, size, query.shift);
  }

  /** A quarter's run with its last symbol replaced by the query's next, where a swap can be. */
  private long endSwapped(EncodedQuery query, int quarter, int nextWhole, int move, long run) {
    int end = edge(length, quarter + 1);
    int size = end - edge(length, quarter);
    if (size == 0
        || size > keySize(length, quarter, query.shift)
        || (end == edge(length, nextWhole) && end < edge(length, nextWhole + 1))
        || end + move >= query.length) {
      return run;
    }
    int last = (size - 1) << (query.shift + 3);
    long next = Symbols.run(query.symbols, 0, end + move, 1, query.shift);
    return (run & ((1L << last) - 1)) | next << last;
  }
}
