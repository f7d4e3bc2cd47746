package io.nearmiss.cli.options;

import io.nearmiss.closs.match.MatchBatch;
import io.nearmiss.closs.match.MatchSearcher;
import io.nearmiss.closs.match.ScoredMatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which matches are accepted, and on how many threads they are found. */
public final class AcceptanceOptions {
  @Option(
      names = "--min-confidence",
      paramLabel = "X",
      description =
          "Accept a match from this confidence, 0 to 1. With 0, each row gets its best. Default: 0.5, or 0 with --best 2 and up.")
  @Nullable Float minConfidence;

  @Option(
      names = "--precision",
      paramLabel = "X",
      description =
          "In its place: accept the most matches of which this share, 0 to 1, is expected to be right.")
  @Nullable Float precision;

  @Option(
      names = "--best",
      paramLabel = "K",
      description = "Print up to K matches for each row, the best first.")
  @Nullable Integer best;

  @Option(names = "--one-to-one", description = "Give each right row to at most one left row.")
  boolean oneToOne;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  int threads = Runtime.getRuntime().availableProcessors();

  /** Refuses a wrong call before any file is read. */
  public void check() {
    checkShare("--min-confidence", minConfidence);
    checkShare("--precision", precision);
    if (minConfidence != null && precision != null) {
      throw new IllegalArgumentException("give --min-confidence or --precision, not both");
    }
    if (best != null && (best < 1 || best > MatchSearcher.MAX_MATCHES)) {
      throw new IllegalArgumentException(
          "--best must be from 1 to " + MatchSearcher.MAX_MATCHES + ", not " + best);
    }
    if (givesSeveral() && (oneToOne || precision != null)) {
      throw new IllegalArgumentException(
          "--one-to-one and --precision give each row one match; leave out --best");
    }
    if (threads < 1) {
      throw new IllegalArgumentException("--threads must be at least 1, not " + threads);
    }
  }

  private static void checkShare(String option, @Nullable Float share) {
    if (share != null && !(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException(option + " must be from 0 to 1, as in 0.9, not " + share);
    }
  }

  public boolean givesSeveral() {
    return best != null && best > 1;
  }

  /** The confidence from which a printed match counts as one. {@code --best} prints any. */
  public float countedFrom() {
    return givesSeveral() && minConfidence == null ? ScoredMatch.LIKELY : 0;
  }

  /** Whether a lower threshold would print the doubtful rows' matches. */
  public boolean hidesDoubtful() {
    return !oneToOne && countedFrom() == 0;
  }

  public MatchBatch batch(MatchSearcher right) {
    MatchBatch batch = new MatchBatch(right).withThreads(threads);
    batch = best == null || best == 1 ? batch : batch.withBest(best).withMinConfidence(0);
    batch = minConfidence == null ? batch : batch.withMinConfidence(minConfidence);
    batch = precision == null ? batch : batch.withPrecision(precision);
    return oneToOne ? batch.withOneToOne() : batch;
  }
}
