package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.GramQuery;
import io.nearmiss.closs.internal.candidates.RowBytes;
import io.nearmiss.closs.internal.candidates.Shortlist;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.Rarity;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The oracle: counts features over a list of the live rows, and scores every one of them. */
final class PlainMatching implements Rarity {
  private final MatchFields fields;
  private final Map<List<String>, Profile> profiles = new HashMap<>();
  private final Map<Integer, Integer> counts = new HashMap<>();
  private int documents;

  PlainMatching(MatchFields fields, Collection<List<String>> live) {
    this.fields = fields;
    for (List<String> row : live) {
      int[] features = profiles.computeIfAbsent(row, r -> new Profile(r, fields.shape)).features();
      documents += features.length > 0 ? 1 : 0;
      for (int key : features) {
        counts.merge(key, 1, Integer::sum);
      }
    }
  }

  @Override
  public float weight(int key) {
    return Rarity.of(counts.getOrDefault(key, 0), documents);
  }

  @Override
  public float unseen() {
    return Rarity.of(0, documents);
  }

  List<List<String>> candidates(List<String> values, int k, Collection<List<String>> among)
      throws IOException {
    MatchRanking ranking = new MatchRanking(fields, values, k);
    GramQuery query = ranking.gramQuery(this);
    Map<List<String>, Float> scores = new HashMap<>();
    among.forEach(row -> scores.put(row, query.score(profiles.get(row))));
    return scores.keySet().stream()
        .filter(row -> scores.get(row) > 0)
        .sorted(
            Comparator.comparing((List<String> row) -> -scores.get(row))
                .thenComparing(RowBytes::of))
        .limit(ranking.candidateCount())
        .toList();
  }

  List<ScoredMatch> best(List<String> values, int k, Collection<List<String>> among)
      throws IOException {
    MatchRanking ranking = new MatchRanking(fields, values, k);
    GramQuery query = ranking.gramQuery(this);
    Shortlist shortlist = new Shortlist(ranking.candidateCount());
    for (List<String> row : candidates(values, k, among)) {
      shortlist.offer(query.score(profiles.get(row)), RowBytes.of(row));
    }
    return ranking.rank(shortlist, this, true, Deadline.INTERRUPTS);
  }
}
