package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.GramQuery;
import io.nearmiss.closs.internal.candidates.RowSearch;
import io.nearmiss.closs.internal.candidates.Shortlist;
import io.nearmiss.closs.internal.likeness.Confidences;
import io.nearmiss.closs.internal.likeness.Likeness;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.Rarity;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.search.Explanation;

/** One query: scores its candidates, and picks the best k. */
final class MatchRanking {
  static final int MAX_K = 100;

  /** On labelled names and titles, 24 candidates found only one more right row in 1,000. */
  private static final int FEWEST_CANDIDATES = 16;

  /** A candidate with less than this share of the best rough score is hardly ever a rival. */
  private static final float LEAST_ROUGH_SHARE = 0.35f;

  private static final Explanation UNEXPLAINED =
      Explanation.match(0, "no explanation was asked for");

  /** A candidate with its score. */
  private record Ranked(List<String> values, Profile profile, Likeness likeness) {
    float score() {
      return likeness.score();
    }
  }

  private final MatchFields fields;
  private final List<String> values;
  private final Profile profile;
  private final int k;

  MatchRanking(MatchFields fields, List<String> values, int k) {
    fields.check(values);
    this.fields = fields;
    this.values = values;
    this.k = checkK(k);
    profile = new Profile(values, fields.shape);
  }

  static int checkK(int k) {
    if (k < 1 || k > MAX_K) {
      throw new IllegalArgumentException(
          "the number of matches must be from 1 to " + MAX_K + ", not " + k);
    }
    return k;
  }

  static float checkShare(String name, float share) {
    if (!(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException("a " + name + " is from 0 to 1, not " + share);
    }
    return share;
  }

  GramQuery gramQuery(Rarity rarity) throws IOException {
    return new GramQuery(profile, fields.shape, rarity);
  }

  int candidateCount() {
    return Math.max(FEWEST_CANDIDATES, 2 * k);
  }

  /** The candidates that are worth a full score. */
  List<List<String>> contenders(Shortlist candidates) {
    return candidates.rows(2 * k, LEAST_ROUGH_SHARE);
  }

  /** All steps of a search whose segments all have parts. */
  List<ScoredMatch> best(RowSearch search, boolean explains) throws IOException {
    Rarity rarity = search.rarity();
    List<List<String>> candidates =
        contenders(search.shortlist(gramQuery(rarity), candidateCount()));
    return rank(candidates, rarity, explains, search.deadline());
  }

  /** The best k candidates. Of equal scores, the query's own spelling wins, then the earlier. */
  List<ScoredMatch> rank(
      List<List<String>> candidates, Rarity rarity, boolean explains, Deadline deadline)
      throws IOException {
    List<Ranked> all = new ArrayList<>(candidates.size());
    for (List<String> row : candidates) {
      deadline.check();
      Profile other = new Profile(row, fields.shape);
      if (other.grams().length > 0 && fields.shape.agree(profile, other)) {
        Likeness likeness = new Likeness(profile, other, rarity);
        if (likeness.score() > 0) {
          all.add(new Ranked(row, other, likeness));
        }
      }
    }
    if (all.isEmpty()) {
      return List.of();
    }
    all.sort(
        Comparator.comparingDouble((Ranked row) -> -row.score())
            .thenComparing(row -> !row.values.equals(values)));
    List<Likeness> rivals = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (i == 0 || !areOneThing(all.get(i - 1), all.get(i))) {
        rivals.add(all.get(i).likeness);
      }
    }
    Confidences confidences = new Confidences(rivals, rarity);
    List<ScoredMatch> best = new ArrayList<>();
    for (Ranked row : all.subList(0, Math.min(k, all.size()))) {
      float confidence = confidences.of(row.likeness);
      best.add(
          new ScoredMatch(
              row.values,
              row.score(),
              confidence,
              explains ? row.likeness.explain() : UNEXPLAINED));
    }
    return best;
  }

  /** Two spellings of one name, such as {@code ACME Inc.} and {@code Acme Inc}, are no rivals. */
  private static boolean areOneThing(Ranked one, Ranked other) {
    return one.score() == other.score()
        && Arrays.equals(one.profile.features(), other.profile.features());
  }
}
