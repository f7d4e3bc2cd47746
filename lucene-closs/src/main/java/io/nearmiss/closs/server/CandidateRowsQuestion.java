package io.nearmiss.closs.server;

import io.nearmiss.closs.match.MatchShard;
import io.nearmiss.closs.match.MatchShards;
import io.nearmiss.closs.match.MatchStatistics;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.Query;

/** {@link MatchShards#candidates}. An answer is a list of rows. */
final class CandidateRowsQuestion extends ShardQuestion<List<List<String>>> {
  private final FieldRoles roles;
  private final List<String> values;
  private final int k;
  private final MatchStatistics statistics;

  CandidateRowsQuestion(FieldRoles roles, List<String> values, int k, MatchStatistics statistics) {
    super(Topic.CANDIDATE_ROWS);
    this.roles = roles;
    this.values = values;
    this.k = k;
    this.statistics = statistics;
  }

  @Override
  void writeTo(ShardMessage.Writer out) {
    roles.writeTo(out);
    out.writeStrings(values);
    out.writeInt(k);
    out.writeString(statistics.encode());
  }

  static CandidateRowsQuestion readFrom(ShardMessage.Reader in) {
    return new CandidateRowsQuestion(
        FieldRoles.readFrom(in),
        in.readStrings(),
        in.readInt(),
        MatchStatistics.decode(in.readString()));
  }

  /** A record may lack its first field. */
  @Override
  boolean needsField() {
    return false;
  }

  @Override
  void answer(LocalShard shard, int shards, ShardAnswer out) throws IOException {
    MatchShard rows = roles.rowsOf(shard);
    Query filter = shard.filter();
    rows = filter == null ? rows : rows.withFilter(filter);
    out.writeList(rows.candidates(values, k, statistics), out::writeStrings);
  }

  @Override
  List<List<String>> merged(List<ShardMessage.Reader> answers, RequestBudget budget) {
    return answers.stream().flatMap(in -> in.readList(in::readStrings).stream()).toList();
  }
}
