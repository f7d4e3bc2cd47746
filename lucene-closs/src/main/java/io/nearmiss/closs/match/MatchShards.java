package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.GramQuery;
import io.nearmiss.closs.internal.candidates.RowBytes;
import io.nearmiss.closs.internal.candidates.Shortlist;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The shards of a collection, as the server that gathers their answers sees them. Each method asks
 * the method of the same name of every {@link MatchShard}. Then {@link #best} gives what one
 * searcher of all the documents would, to the last bit, in three round trips.
 *
 * <p>Experimental: it may change in any release.
 */
public interface MatchShards {
  /** The sum of every {@link MatchShard#statistics}. */
  MatchStatistics statistics(List<List<String>> rows) throws IOException;

  /** Every {@link MatchShard#candidates}, in any order and repeats allowed. */
  List<List<String>> candidates(List<String> values, int k, MatchStatistics statistics)
      throws IOException;

  /** What may end the ranking, which {@link #best} does itself and no shard sees. */
  default Deadline deadline() {
    return Deadline.INTERRUPTS;
  }

  /** As {@link MatchSearcher#best(List, int)}, over all shards. */
  static List<ScoredMatch> best(MatchShards shards, MatchFields fields, List<String> values, int k)
      throws IOException {
    MatchRanking ranking = new MatchRanking(fields, values, k);
    MatchStatistics ofQuery = shards.statistics(List.of(values));
    GramQuery query = ranking.gramQuery(ofQuery.rarity());
    Shortlist shortlist = new Shortlist(ranking.candidateCount());
    for (List<String> row : shards.candidates(values, k, ofQuery)) {
      shards.deadline().check();
      fields.check(row);
      shortlist.offer(query.score(new Profile(row, fields.shape)), RowBytes.of(row));
    }
    if (shortlist.size() == 0) {
      return List.of();
    }
    List<List<String>> all =
        new ArrayList<>(shortlist.rows().subList(0, ranking.contenders(shortlist)));
    all.add(values);
    return ranking.rank(shortlist, shards.statistics(all).rarity(), true, shards.deadline());
  }
}
