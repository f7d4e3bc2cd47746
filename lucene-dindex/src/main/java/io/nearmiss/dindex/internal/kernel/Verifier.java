package io.nearmiss.dindex.internal.kernel;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;

/**
 * Computes the distances from one query to batches of terms, giving up on those that pass a limit.
 * {@link Diagonals} costs the square of the limit for each term; {@link BitSlices} costs the limit
 * times the length for the whole batch. The cheaper one is used, but only the first knows prefixes.
 *
 * @lucene.internal
 */
public final class Verifier {
  // Rough times in nanoseconds. Only their proportions matter.
  private static final long DIAGONALS_PER_TERM = 10;
  private static final long DIAGONALS_PER_STEP = 2;
  private static final long SLICES_PER_BATCH = 40;
  private static final long SLICES_PER_COLUMN = 12;
  private static final long SLICES_PER_ROW = 2;
  private static final long SLICES_PER_SYMBOL = 1;

  private final Diagonals diagonals = new Diagonals();
  private final BitSlices slices = new BitSlices();
  private boolean slicesHaveQuery;

  /** Says that the next batch is for another query. */
  public void reset() {
    slicesHaveQuery = false;
  }

  /** Puts each term's distance, or something above the limit, into the batch. */
  public void measure(EncodedQuery query, TermBatch batch, int limit) {
    int maxEdits = Math.min(limit, Math.max(query.length, batch.longest));
    long byDiagonals =
        batch.size * (DIAGONALS_PER_TERM + DIAGONALS_PER_STEP * (maxEdits + 1) * (maxEdits + 1));
    long bySlices =
        SLICES_PER_BATCH
            + batch.longest
                * (SLICES_PER_COLUMN + SLICES_PER_ROW * maxEdits + SLICES_PER_SYMBOL * batch.size);
    if (byDiagonals <= bySlices || query.asPrefix) {
      for (int i = 0; i < batch.size; i++) {
        batch.edits[i] =
            diagonals.distance(query, batch.bytes, batch.starts[i], batch.lengths[i], maxEdits);
      }
      return;
    }
    if (!slicesHaveQuery) {
      slices.setQuery(query);
      slicesHaveQuery = true;
    }
    slices.measure(batch, maxEdits);
  }
}
