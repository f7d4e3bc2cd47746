package io.nearmiss.dindex;

/**
 * Computes the distance from one query to term after term, giving up once it passes a limit.
 *
 * <p>Following diagonals needs no preparation and costs the square of the limit. The bit-parallel
 * recurrence costs the term's length, once its masks are made. The first serves until it has cost
 * as much as making the masks would.
 */
final class Verifier {
  private final Diagonals diagonals = new Diagonals();
  private final BitParallel bitParallel = new BitParallel();
  private byte[] query = new byte[0];
  private int queryStart;
  private int queryLength;
  private int alphabetSize;
  private int shift;
  private boolean swaps;
  private boolean hasMasks;
  private long cellsBeforeMasks;

  /** Sets the query, whose symbols must stay as they are while it is in use. */
  void aim(byte[] symbols, int start, int length, Alphabet alphabet, boolean swaps) {
    query = symbols;
    queryStart = start;
    queryLength = length;
    alphabetSize = alphabet.size();
    shift = alphabet.shift;
    this.swaps = swaps;
    hasMasks = false;
    cellsBeforeMasks = 2L * length;
  }

  /** The distance to a term, or something above the limit. */
  int distance(byte[] term, int start, int length, int limit) {
    int gap = Math.abs(queryLength - length);
    if (gap > limit || length == 0 || queryLength == 0) {
      return gap;
    }
    limit = Math.min(limit, Math.max(queryLength, length));
    if (limit <= 1 || (!hasMasks && (cellsBeforeMasks -= (long) limit * limit) >= 0)) {
      return diagonals.distance(
          query, queryStart, queryLength, term, start, length, shift, swaps, limit);
    }
    if (!hasMasks) {
      bitParallel.aim(query, queryStart, queryLength, alphabetSize, shift, swaps);
      hasMasks = true;
    }
    return bitParallel.distance(term, start, length, limit);
  }
}
