package io.nearmiss.closs.server;

import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question about a field's terms that takes one round trip to the shards.
 *
 * <ol>
 *   <li>The node that took the request sends {@link #toBytes} to each shard.
 *   <li>Each shard calls {@link #answer(byte[], TermSearcher, RequestBudget)}.
 *   <li>The first node calls {@link #merge}, and has what one index of all documents would say.
 * </ol>
 *
 * <p>{@link #askOf} does all three for a server that can wait. The field and the filters are not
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
    PAGE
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
    out.writeInt(topic.ordinal());
    out.writeInt(shards);
    writeTo(out);
    return out.toBytes();
  }

  /**
   * One shard's answer. A question may come from anywhere, so the caps apply again.
   *
   * @param shard the terms of the documents that pass the request's filters, with the request's
   *     time-out; or null if the shard has no document with the field
   * @throws IllegalArgumentException if the question is above the caps, or from a release with
   *     another protocol
   */
  public static byte[] answer(byte[] question, @Nullable TermSearcher shard, RequestBudget budget)
      throws IOException {
    ShardMessage.Reader in = new ShardMessage.Reader(question);
    Topic topic = in.readEnum(Topic.values());
    int shards = Math.max(1, in.readInt());
    RequestCaps caps = budget.caps();
    ShardQuestion<?> asked =
        switch (topic) {
          case NEIGHBORS -> NeighborSearch.readFrom(in, caps);
          case LOOKUPS -> LookupsQuestion.readFrom(in, caps);
          case PAIRS -> PairsQuestion.readFrom(in);
          case PAGE -> TermPageQuestion.readFrom(in, caps);
        };
    ShardAnswer out = new ShardAnswer(budget);
    if (shard != null) {
      asked.answer(shard, shards, out);
    }
    return out.toBytes();
  }

  /** The result for the shards that answered, in whatever order. */
  public final R merge(List<byte[]> answers, RequestBudget budget) {
    return merged(
        answers.stream().map(ShardMessage.Reader::new).filter(in -> !in.isAtEnd()).toList(),
        budget);
  }

  abstract void writeTo(ShardMessage.Writer out);

  abstract void answer(TermSearcher shard, int shards, ShardAnswer out) throws IOException;

  /** The result from the answers of those shards that have the field. */
  abstract R merged(List<ShardMessage.Reader> answers, RequestBudget budget);
}
