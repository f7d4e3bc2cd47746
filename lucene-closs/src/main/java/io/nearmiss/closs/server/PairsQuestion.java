package io.nearmiss.closs.server;

import io.nearmiss.dindex.suggest.Lexicon;
import io.nearmiss.dindex.suggest.Lexicon.Pair;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** {@link Lexicon#together} over shards. An answer has a count for each pair. */
final class PairsQuestion extends ShardQuestion<long[]> {
  private final List<Pair> pairs;

  PairsQuestion(List<Pair> pairs) {
    super(Topic.PAIRS);
    this.pairs = pairs;
  }

  @Override
  void writeTo(ShardMessage.Writer out) {
    out.writeList(
        pairs,
        pair -> {
          out.writeString(pair.first());
          out.writeString(pair.second());
        });
  }

  static PairsQuestion readFrom(ShardMessage.Reader in) {
    return new PairsQuestion(in.readList(() -> new Pair(in.readString(), in.readString())));
  }

  /** {@link Pair#ALL_DOCUMENTS} counts those without the field too. */
  @Override
  boolean needsField() {
    return false;
  }

  @Override
  void answer(LocalShard shard, int shards, ShardAnswer out) throws IOException {
    if (shard.hasField()) {
      Arrays.stream(Lexicon.of(shard.terms()).together(pairs)).forEach(out::writeLong);
    } else {
      int documents = shard.documents();
      pairs.forEach(pair -> out.writeLong(pair.equals(Pair.ALL_DOCUMENTS) ? documents : 0));
    }
  }

  @Override
  long[] merged(List<ShardMessage.Reader> answers, RequestBudget budget) {
    long[] sums = new long[pairs.size()];
    for (ShardMessage.Reader in : answers) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] += in.readLong();
      }
    }
    return sums;
  }
}
