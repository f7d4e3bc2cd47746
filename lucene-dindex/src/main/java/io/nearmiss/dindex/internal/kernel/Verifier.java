package io.nearmiss.dindex.internal.kernel;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;

/**
 * Computes the distances from one query to batches of terms, giving up on those that pass a limit.
 * Following diagonals costs the square of the limit for each term; bit slices cost the limit times
 * the length for the whole batch. The cheaper one is used.
 */
public final class Verifier {
  private final Diagonals diagonals = new Diagonals();
  private final BitSlices slices = new BitSlices();
  private boolean slicesAreAimed;

  /** Says that the next batch is for another query. */
  public void reset() {
    slicesAreAimed = false;
  }

  /** Puts each term's distance, or something above the limit, into the batch. */
  public void measure(EncodedQuery query, TermBatch batch, int limit) {
    int most = Math.min(limit, Math.max(query.length, batch.longest));
    long byDiagonals = batch.size * (2L * (most + 1) * (most + 1) + 10);
    long bySlices = 40 + (long) batch.longest * (2L * most + batch.size + 12);
    if (byDiagonals <= bySlices) {
      for (int i = 0; i < batch.size; i++) {
        batch.edits[i] =
            diagonals.distance(query, batch.bytes, batch.starts[i], batch.lengths[i], most);
      }
      return;
    }
    if (!slicesAreAimed) {
      slices.aim(query);
      slicesAreAimed = true;
    }
    slices.measure(batch, most);
  }
}
