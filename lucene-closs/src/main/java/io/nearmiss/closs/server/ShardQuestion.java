package io.nearmiss.closs.server;

import java.io.IOException;
import java.util.List;

/**
 * A question about terms or rows that takes one round trip to the shards.
 *
 * <ol>
 *   <li>The node that took the request sends {@link #toBytes} to each shard.
 *   <li>Each shard calls {@link #answer(byte[], LocalShard, RequestBudget)}.
 *   <li>The first node calls {@link #merge}, and has what one index of all documents would say.
 * </ol>
 *
 * <p>{@link #askOf} does all three for a server that can wait. The fields and the filters are not
 * part of the question: the server sends them in its own way, and checks them on each shard.
 *
 * @param <R> the merged result
 */
public abstract class ShardQuestion<R> {
  /** The kinds of question. Any change to them needs a new {@link ShardMessage#VERSION}. */
  enum Topic {
    NEIGHBORS,
    LOOKUPS,
    PAIRS,
    PAGE,
    ROW_STATISTICS,
    CANDIDATE_ROWS,
    TEXT_WORDS
  }

  /** The heap that answering takes at worst, for each byte of a question. */
  private static final int HEAP_PER_QUESTION_BYTE = 32;

  private final Topic topic;

  ShardQuestion(Topic topic) {
    this.topic = topic;
  }

  /** Puts the question to the shards and merges their answers. */
  public final R askOf(Shards shards, RequestBudget budget) throws IOException {
    return merge(shards.ask(toBytes(shards.count())), budget);
  }

  /** The question as it is sent to each of a number of shards. */
  public final byte[] toBytes(int shards) {
    ShardMessage.Writer out = new ShardMessage.Writer();
    out.writeString(topic.name());
    out.writeInt(shards);
    writeTo(out);
    return out.toBytes();
  }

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

  /** The result for the shards that answered, in whatever order. */
  public final R merge(List<byte[]> answers, RequestBudget budget) {
    return merged(
        answers.stream().map(ShardMessage.Reader::new).filter(in -> !in.isAtEnd()).toList(),
        budget);
  }

  /** Whether a shard without the field has nothing to say, and so gives an empty answer. */
  boolean needsField() {
    return true;
  }

  abstract void writeTo(ShardMessage.Writer out);

  abstract void answer(LocalShard shard, int shards, ShardAnswer out) throws IOException;

  /** The result from the answers that are not empty. */
  abstract R merged(List<ShardMessage.Reader> answers, RequestBudget budget);
}
