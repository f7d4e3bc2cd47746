package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import java.io.IOException;
import org.apache.lucene.store.DataOutput;

/**
 * What the D-index measures of a string.
 *
 * <ul>
 *   <li>Its <em>functions</em>, at whose values the ρ-splits cut. No insertion, deletion or
 *       substitution changes one by more than 1.
 *   <li>Its <em>summary</em>, which is stored for each term and rules most terms out without a
 *       distance computation.
 * </ul>
 *
 * @lucene.internal
 */
public interface Measures {
  int MAX_FUNCTIONS = 16;
  int MAX_SUMMARY_LONGS = 4;

  /** The ρ of every split. */
  int rho();

  /** The number of splits to combine in the next level, or 0 to leave the rest unsplit. */
  int splitsFor(int level, int terms);

  int functions();

  int summaryLongs();

  /** The edit distances that {@link #evaluate} computes. */
  int distancesPerString();

  /** Puts the value of each function for a string into {@code values}, from {@code at} on. */
  void evaluate(byte[] symbols, int start, int length, int[] values, int at);

  /** Puts a string's summary into zeroed longs, from {@code at} on. The space is scratch. */
  void summarize(byte[] symbols, int start, int length, long[] into, int at, byte[] space);

  /** Evaluates and summarizes a query, computing each distance only once. */
  void describe(EncodedQuery query, int[] values, long[] summary, byte[] space);

  /** The mean number of bits in which the sketches of two terms of a length differ, or 0. */
  int meanFlips(EncodedTerms terms, int length);

  /** How far this many edits can move a function. */
  int reach(int edits, boolean swaps);

  /**
   * Lists the entries whose summaries allow a match with the query's.
   *
   * @param gap the difference in length between the query and these entries
   * @return how many indexes were put into {@code survivors}
   */
  int filter(
      long[] summaries,
      int count,
      long[] query,
      int edits,
      int gap,
      boolean swaps,
      int[] survivors);

  void write(DataOutput meta) throws IOException;
}
