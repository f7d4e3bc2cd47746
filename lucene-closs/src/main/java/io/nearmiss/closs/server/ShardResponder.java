package io.nearmiss.closs.server;

import io.nearmiss.closs.server.ShardQuestion.Topic;
import java.io.IOException;

/** The shard's side of a {@link ShardQuestion}: reads a question of any kind, and answers it. */
public final class ShardResponder {
  /** The heap that answering takes at worst, for each byte of a question. */
  private static final int HEAP_PER_QUESTION_BYTE = 32;

  private ShardResponder() {}

  /**
   * One shard's answer. A question may come from anywhere, so the caps apply again.
   *
   * @throws IllegalArgumentException if the question is above the caps, or from a release with
   *     another protocol
   */
  public static byte[] answer(byte[] question, LocalShard shard, RequestBudget budget)
      throws IOException {
    long workingBytes = (long) HEAP_PER_QUESTION_BYTE * question.length;
    budget.hold(workingBytes);
    ShardMessage.Reader in = new ShardMessage.Reader(question);
    Topic topic = in.readEnum(Topic.values());
    int shards = Math.max(1, in.readInt());
    ShardAnswer out = new ShardAnswer(budget);
    ShardQuestion<?> asked = read(topic, in, shard, budget.caps());
    if (!asked.needsField() || shard.hasField()) {
      asked.answer(shard, shards, out);
    }
    budget.release(workingBytes);
    return out.toBytes();
  }

  private static ShardQuestion<?> read(
      Topic topic, ShardMessage.Reader in, LocalShard shard, RequestCaps caps) throws IOException {
    return switch (topic) {
      case NEIGHBORS -> NeighborSearch.readFrom(in, caps);
      case LOOKUPS -> LookupsQuestion.readFrom(in, caps);
      case PAIRS -> PairsQuestion.readFrom(in);
      case PAGE -> TermPageQuestion.readFrom(in, caps);
      case ROW_STATISTICS -> RowStatisticsQuestion.readFrom(in);
      case CANDIDATE_ROWS -> CandidateRowsQuestion.readFrom(in);
      case TEXT_WORDS -> TextWordsQuestion.readFrom(in, shard.textQueries());
    };
  }
}
