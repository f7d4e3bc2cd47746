package io.nearmiss.closs.match;

import java.util.List;

/**
 * What a {@link MatchBatch} has found for one row.
 *
 * @param accepted the accepted matches, the best first
 * @param doubtful whether none was accepted, but one is likely enough for a person to look at
 */
public record MatchOutcome(List<MatchedDocument> accepted, boolean doubtful) {
  /** The confidence from which a match that is not accepted makes its row doubtful. */
  public static final float DOUBTFUL = 0.1f;

  /**
   * A match, and the document that stands for it.
   *
   * @param document the first that has the row, or in a one-to-one match the first that was free
   * @param repeated whether other documents have the same row, so that it may as well be one of
   *     those
   */
  public record MatchedDocument(int document, boolean repeated, ScoredMatch match) {}

  /** Copies the list. */
  public MatchOutcome {
    accepted = List.copyOf(accepted);
  }
}
