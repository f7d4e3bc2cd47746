package io.nearmiss.closs.server;

import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.suggest.Lexicon;
import io.nearmiss.dindex.suggest.Lexicon.Lookup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@link Lexicon#find} over shards. An answer has a list of terms for each lookup. */
final class LookupsQuestion extends ShardQuestion<List<List<Neighbor>>> {
  private final List<Lookup> lookups;

  LookupsQuestion(List<Lookup> lookups) {
    super(Topic.LOOKUPS);
    this.lookups = lookups;
  }

  @Override
  void writeTo(ShardMessage.Writer out) {
    out.writeList(
        lookups,
        lookup -> {
          out.writeString(lookup.word());
          out.writeInt(lookup.radius());
        });
  }

  static LookupsQuestion readFrom(ShardMessage.Reader in, RequestCaps caps) {
    int widest = caps.most(Cap.RADIUS);
    return new LookupsQuestion(
        in.readList(
            () -> new Lookup(caps.checkLength(in.readString()), Math.min(in.readInt(), widest))));
  }

  @Override
  void answer(LocalShard shard, int shards, ShardAnswer out) throws IOException {
    TermSearcher terms = shard.terms();
    for (Lookup lookup : lookups) {
      terms.forEachWithin(lookup.word(), lookup.tolerance(), out::add);
      out.endList();
    }
  }

  @Override
  List<List<Neighbor>> merged(List<ShardMessage.Reader> answers, RequestBudget budget) {
    List<List<Neighbor>> found = new ArrayList<>();
    for (int i = 0; i < lookups.size(); i++) {
      found.add(ShardAnswer.sumNextList(answers, budget));
    }
    return found;
  }
}
