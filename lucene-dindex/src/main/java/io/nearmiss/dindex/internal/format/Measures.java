package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import java.io.IOException;
import org.apache.lucene.store.DataOutput;

/**
 * What the D-index measures of a string: the functions that its ρ-splits cut at, none of which an
 * insertion, deletion or substitution changes by more than 1, and the summary that each entry keeps
 * so that most distances need not be computed.
 */
public interface Measures {
  int MOST_FUNCTIONS = 16;
  int MOST_SUMMARY_LONGS = 4;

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

  /** Puts a string's summary into zeroed longs, from {@code at} on, with a sketcher's space. */
  void summarize(byte[] symbols, int start, int length, long[] into, int at, byte[] space);

  /** Does both for a query, at the cost of {@link #distancesPerString} in all. */
  void describe(EncodedQuery query, int[] values, long[] summary, byte[] space);

  /** The bits in which the summaries of two terms of a length differ, if they are sketches. */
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
