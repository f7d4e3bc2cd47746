package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.kernel.TermBatch;
import io.nearmiss.dindex.internal.kernel.Verifier;
import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexInput;

/**
 * The measures of the D-index paper. A <em>pivot</em> is a term chosen at random. A split's
 * function is the distance to a pivot (a ball split), and a term's summary is its distances to all
 * 16 pivots.
 *
 * <p>By the triangle inequality, |d(q, p) − d(x, p)| > r rules x out. If the query is 2 edits from
 * a pivot and a term is 6, they are at least 4 apart.
 */
final class PivotMeasures implements Measures {
  private static final int COUNT = MAX_FUNCTIONS;
  private static final int MAX_LEVELS = 9;
  private static final int SPLITS_PER_LEVEL = 2;
  private static final int MIN_TERMS_TO_SPLIT = 16;

  /** Distances are capped to fit a byte. Capping both sides never widens their difference. */
  private static final int CAP = 0xFF;

  private final Alphabet alphabet;
  private final byte[][] pivots;

  private PivotMeasures(Alphabet alphabet, byte[][] pivots) {
    this.alphabet = alphabet;
    this.pivots = pivots;
  }

  /** Picks terms at random, the same ones for the same block. */
  static PivotMeasures of(EncodedTerms terms) {
    Random random = new Random(terms.size());
    byte[][] pivots = new byte[COUNT][];
    for (int p = 0; p < COUNT; p++) {
      int term = random.nextInt(terms.size());
      int length = 0;
      while (terms.first(length + 1) <= term) {
        length++;
      }
      int start = terms.start(length, term - terms.first(length));
      int end = start + terms.bytes(Math.min(length, CAP));
      pivots[p] = Arrays.copyOfRange(terms.symbols, start, end);
    }
    return new PivotMeasures(terms.alphabet, pivots);
  }

  static PivotMeasures read(IndexInput meta, Alphabet alphabet) throws IOException {
    byte[][] pivots = new byte[COUNT][];
    for (int p = 0; p < COUNT; p++) {
      pivots[p] = Damage.readBytes(meta);
    }
    return new PivotMeasures(alphabet, pivots);
  }

  @Override
  public int meanFlips(EncodedTerms terms, int length) {
    return 0;
  }

  @Override
  public void write(DataOutput meta) throws IOException {
    for (byte[] pivot : pivots) {
      meta.writeVInt(pivot.length);
      meta.writeBytes(pivot, pivot.length);
    }
  }

  @Override
  public int rho() {
    return 1;
  }

  @Override
  public int splitsFor(int level, int terms) {
    return level < MAX_LEVELS && terms >= MIN_TERMS_TO_SPLIT ? SPLITS_PER_LEVEL : 0;
  }

  @Override
  public int functions() {
    return COUNT;
  }

  @Override
  public int summaryLongs() {
    return COUNT / Long.BYTES;
  }

  @Override
  public int distancesPerString() {
    return COUNT;
  }

  @Override
  public void evaluate(byte[] symbols, int start, int length, int[] values, int at) {
    EncodedQuery query = new EncodedQuery();
    query.set(symbols, start, length, alphabet);
    TermBatch batch = new TermBatch();
    for (byte[] pivot : pivots) {
      int into = batch.add(pivot.length >> alphabet.shift, alphabet.shift);
      System.arraycopy(pivot, 0, batch.bytes, into, pivot.length);
    }
    new Verifier().measure(query, batch, CAP);
    for (int p = 0; p < COUNT; p++) {
      values[at + p] = Math.min(CAP, batch.edits[p]);
    }
  }

  @Override
  public void summarize(byte[] symbols, int start, int length, long[] into, int at, byte[] space) {
    int[] values = new int[COUNT];
    evaluate(symbols, start, length, values, 0);
    pack(values, into, at);
  }

  @Override
  public void describe(EncodedQuery query, int[] values, long[] summary, byte[] space) {
    evaluate(query.symbols, 0, query.length, values, 0);
    pack(values, summary, 0);
  }

  private static void pack(int[] values, long[] into, int at) {
    for (int p = 0; p < COUNT; p++) {
      into[at + p / Long.BYTES] |= (long) values[p] << (Byte.SIZE * p);
    }
  }

  /** Pivot distances are Levenshtein's, where a swap is two edits. */
  @Override
  public int reach(int edits, boolean swaps) {
    return swaps ? 2 * edits : edits;
  }

  @Override
  public int filter(
      long[] entries, int count, long[] query, int edits, int gap, boolean swaps, int[] survivors) {
    int reach = reach(edits, swaps);
    int found = 0;
    for (int i = 0; i < count; i++) {
      int p = 0;
      while (p < COUNT
          && Math.abs(distance(entries, i * summaryLongs(), p) - distance(query, 0, p)) <= reach) {
        p++;
      }
      if (p == COUNT) {
        survivors[found++] = i;
      }
    }
    return found;
  }

  private static int distance(long[] summaries, int at, int pivot) {
    return (int) (summaries[at + pivot / Long.BYTES] >>> (Byte.SIZE * pivot)) & CAP;
  }
}
