package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.RowBytes;
import io.nearmiss.closs.internal.candidates.RowSearch;
import io.nearmiss.closs.match.MatchOutcome.MatchedDocument;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.IntFunction;

/**
 * Hands out documents to rows greedily, the best score first. A row whose choice is gone goes on to
 * its next, which gains confidence from having one rival less. A row that loses a likely match is
 * probably a duplicate of the winner, and stays doubtful.
 */
final class OneToOne {
  /** How many of a row's best matches it may try. */
  static final int CHOICES = 3;

  private static final MatchOutcome UNMATCHED = new MatchOutcome(List.of(), false);
  private static final MatchOutcome DOUBTFUL = new MatchOutcome(List.of(), true);

  /**
   * A row's claim on one of its matches.
   *
   * @param left the probability that its earlier choices, which others took, leave to the rest
   */
  private record Claim(int row, int choice, double left) {}

  private final List<List<ScoredMatch>> found;
  private final IntFunction<List<String>> values;
  private final RowSearch search;

  /** For each match that has been claimed, its documents that are still free. */
  private final Map<List<String>, IntBuffer> free = new HashMap<>();

  OneToOne(List<List<ScoredMatch>> found, IntFunction<List<String>> values, RowSearch search) {
    this.found = found;
    this.values = values;
    this.search = search;
  }

  List<MatchOutcome> assign(float threshold) throws IOException {
    // Ties go by the rows' values before their places, so that their order changes no pair of
    // values.
    PriorityQueue<Claim> claims =
        new PriorityQueue<>(
            Comparator.comparingDouble((Claim claim) -> -matchOf(claim).score())
                .thenComparing(claim -> !values.apply(claim.row).equals(matchOf(claim).values()))
                .thenComparing(claim -> RowBytes.of(values.apply(claim.row)))
                .thenComparingInt(Claim::row));
    for (int row = 0; row < found.size(); row++) {
      if (!found.get(row).isEmpty()) {
        claims.add(new Claim(row, 0, 1));
      }
    }
    List<MatchOutcome> outcomes = new ArrayList<>(Collections.nCopies(found.size(), UNMATCHED));
    while (!claims.isEmpty()) {
      search.deadline().check();
      Claim claim = claims.remove();
      ScoredMatch match = matchOf(claim);
      float confidence = (float) Math.min(1, match.confidence() / claim.left);
      IntBuffer documents = freeDocuments(match.values());
      if (documents.hasRemaining() && confidence >= threshold) {
        ScoredMatch now =
            new ScoredMatch(match.values(), match.score(), confidence, match.explanation());
        outcomes.set(
            claim.row,
            new MatchOutcome(
                List.of(new MatchedDocument(documents.get(), documents.limit() > 1, now)), false));
        continue;
      }
      if (confidence >= MatchOutcome.DOUBTFUL) {
        outcomes.set(claim.row, DOUBTFUL);
      }
      boolean mayGoOn = !documents.hasRemaining() && match.confidence() < ScoredMatch.LIKELY;
      if (mayGoOn && claim.choice + 1 < found.get(claim.row).size()) {
        double left = Math.max(Double.MIN_NORMAL, claim.left - match.confidence());
        claims.add(new Claim(claim.row, claim.choice + 1, left));
      }
    }
    return outcomes;
  }

  private ScoredMatch matchOf(Claim claim) {
    return found.get(claim.row).get(claim.choice);
  }

  private IntBuffer freeDocuments(List<String> row) throws IOException {
    IntBuffer documents = free.get(row);
    if (documents == null) {
      documents = IntBuffer.wrap(search.documents(row, found.size() + 1));
      free.put(row, documents);
    }
    return documents;
  }
}
