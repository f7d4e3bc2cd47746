package io.nearmiss.closs.server;

import io.nearmiss.closs.match.MatchShards;
import io.nearmiss.closs.match.MatchStatistics;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@link MatchShards#statistics}. The result is empty if no shard answered in time. */
final class RowStatisticsQuestion extends ShardQuestion<Optional<MatchStatistics>> {
  private final FieldRoles roles;
  private final List<List<String>> rows;

  RowStatisticsQuestion(FieldRoles roles, List<List<String>> rows) {
    super(Topic.ROW_STATISTICS);
    this.roles = roles;
    this.rows = rows;
  }

  @Override
  void writeTo(ShardMessage.Writer out) {
    roles.writeTo(out);
    out.writeList(rows, out::writeStrings);
  }

  static RowStatisticsQuestion readFrom(ShardMessage.Reader in) {
    return new RowStatisticsQuestion(FieldRoles.readFrom(in), in.readList(in::readStrings));
  }

  /** A record may lack its first field. */
  @Override
  boolean needsField() {
    return false;
  }

  @Override
  void answer(LocalShard shard, int shards, ShardAnswer out) throws IOException {
    out.writeString(roles.rowsOf(shard).statistics(rows).encode());
  }

  @Override
  Optional<MatchStatistics> merged(List<ShardMessage.Reader> answers, RequestBudget budget) {
    return answers.stream()
        .map(in -> MatchStatistics.decode(in.readString()))
        .reduce(MatchStatistics::plus);
  }
}
