package io.nearmiss.closs.server;

import java.io.IOException;
import java.util.List;

/**
 * A question about terms or rows that takes one round trip to the shards.
 *
 * <ol>
 *   <li>The node that took the request sends {@link #toBytes} to each shard.
 *   <li>Each shard calls {@link ShardResponder#answer}.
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
