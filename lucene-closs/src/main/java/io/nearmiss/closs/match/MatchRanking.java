package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.GramQuery;
import io.nearmiss.closs.internal.candidates.RowSearch;
import io.nearmiss.closs.internal.candidates.Shortlist;
import io.nearmiss.closs.internal.likeness.Confidences;
import io.nearmiss.closs.internal.likeness.Likeness;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.Rarity;
import io.nearmiss.closs.internal.likeness.WeighedRow;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.search.Explanation;

/** One query: scores its candidates, and picks the best k. */
final class MatchRanking {
  static final int MAX_K = 100;

  /** On labelled names and titles, 24 candidates found only one more right row in 1,000. */
  private static final int FEWEST_CANDIDATES = 16;

  /** A candidate with less than this share of the best rough score is hardly ever a rival. */
  private static final float LEAST_ROUGH_SHARE = 0.35f;

  // Once a candidate convinces, scoring ends where two in a row lie far behind it and the next has
  // a lower rough score too. That halves the full scores in a long list, and costs no labelled task
  // anything to speak of.
  private static final float CONVINCING_SCORE = 0.7f;
  private static final float FAR_BEHIND = 0.3f;
  private static final int STRAGGLERS = 2;
  private static final float LOWER_ROUGH_SHARE = 0.8f;

  private static final Explanation UNEXPLAINED =
      Explanation.match(0, "no explanation was asked for");

  /** A candidate with its score. */
  private record Ranked(List<String> values, Profile profile, Likeness likeness) {
    float score() {
      return likeness.score();
    }
  }

  /** The candidates that have a score, and the number of those that were not worth one. */
  private record ScoredRows(List<Ranked> bestFirst, int skipped) {}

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

  /** How many of the candidates may be worth a full score. */
  int contenders(Shortlist candidates) {
    int count = candidates.size();
    while (count > 2 * k && candidates.share(count - 1) < LEAST_ROUGH_SHARE) {
      count--;
    }
    return count;
  }

  /** All steps of a search whose segments all have parts. */
  List<ScoredMatch> best(RowSearch search, boolean explains) throws IOException {
    Rarity rarity = search.rarity();
    Shortlist candidates = search.shortlist(gramQuery(rarity), candidateCount());
    return rank(candidates, rarity, explains, search.deadline());
  }

  /** Scores the contenders. Of equal scores, the query's own spelling wins, then the earlier. */
  private ScoredRows scored(Shortlist candidates, Rarity rarity, Deadline deadline)
      throws IOException {
    WeighedRow query = new WeighedRow(profile, rarity);
    int contenders = contenders(candidates);
    List<Ranked> all = new ArrayList<>(contenders);
    for (int place = 0, stragglers = 0; place < contenders; place++) {
      if (stragglers >= STRAGGLERS
          && all.size() >= 2 * k
          && candidates.share(place) < LOWER_ROUGH_SHARE) {
        return new ScoredRows(all, contenders - place);
      }
      deadline.check();
      List<String> row = candidates.row(place);
      Profile other = new Profile(row, fields.shape);
      if (other.hasWords() && fields.shape.agree(profile, other)) {
        Likeness likeness = new Likeness(query, new WeighedRow(other, rarity));
        if (likeness.score() > 0) {
          insert(new Ranked(row, other, likeness), all);
          float best = all.get(0).score();
          boolean straggles = best >= CONVINCING_SCORE && likeness.score() < best - FAR_BEHIND;
          stragglers = straggles ? stragglers + 1 : 0;
        }
      }
    }
    return new ScoredRows(all, 0);
  }

  /** The best k candidates. */
  List<ScoredMatch> rank(Shortlist candidates, Rarity rarity, boolean explains, Deadline deadline)
      throws IOException {
    ScoredRows scored = scored(candidates, rarity, deadline);
    List<Ranked> all = scored.bestFirst;
    if (all.isEmpty()) {
      return List.of();
    }

    List<Likeness> rivals = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (i == 0 || !areOneThing(all.get(i - 1), all.get(i))) {
        rivals.add(all.get(i).likeness);
      }
    }
    // Many poor rivals add up, so each that was skipped counts as the poorest that was not.
    for (int i = 0; i < scored.skipped; i++) {
      rivals.add(all.get(all.size() - 1).likeness);
    }
    Confidences confidences = new Confidences(rivals, rarity);
    List<ScoredMatch> best = new ArrayList<>();
    for (int i = 0; i < Math.min(k, all.size()); i++) {
      Ranked row = all.get(i);
      float confidence = confidences.of(row.likeness);
      best.add(
          new ScoredMatch(
              row.values,
              row.score(),
              confidence,
              explains ? row.likeness.explain(rarity) : UNEXPLAINED));
    }
    return best;
  }

  private void insert(Ranked row, List<Ranked> bestFirst) {
    int place = bestFirst.size();
    while (place > 0 && isBetter(row, bestFirst.get(place - 1))) {
      place--;
    }
    bestFirst.add(place, row);
  }

  private boolean isBetter(Ranked later, Ranked earlier) {
    return later.score() > earlier.score()
        || (later.score() == earlier.score() && later.values.equals(values));
  }

  /** Two spellings of one name, such as {@code ACME Inc.} and {@code Acme Inc}, are no rivals. */
  private static boolean areOneThing(Ranked one, Ranked other) {
    return one.score() == other.score()
        && one.profile.grams().size() == other.profile.grams().size()
        && Arrays.equals(one.profile.features(), other.profile.features());
  }
}
