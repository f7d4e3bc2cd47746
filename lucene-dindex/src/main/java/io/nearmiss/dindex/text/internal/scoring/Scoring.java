package io.nearmiss.dindex.text.internal.scoring;

/**
 * How a document's cover becomes its score.
 *
 * @param inBands whether the penalty comes first, as {@link TypoScore} has it; if not, the score is
 *     the relevance alone
 * @param mostPenalty documents with a higher one do not match
 * @param flatShare the share of a word's relevance that every document with the word gets alike,
 *     however long it is and however often it has the word
 * @lucene.internal
 */
public record Scoring(boolean inBands, int mostPenalty, float flatShare) {
  /** Fewer typos first, and every required slot covered. */
  public static final Scoring BANDS = new Scoring(true, SlotLayout.REQUIRED - 1, 0);
}
