package io.nearmiss.closs.server;

import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchShard;
import java.util.List;

/**
 * {@link MatchFields} without their names, which each shard's server supplies: how many fields have
 * each role, in the order of a row's values.
 */
record FieldRoles(int compared, int equal, int equalOrEmpty) {
  MatchFields of(List<String> names) {
    if (names.size() != (long) compared + equal + equalOrEmpty) {
      throw new IllegalArgumentException("the fields " + names + " are not those of this match");
    }
    MatchFields fields = MatchFields.of(names.subList(0, compared));
    for (int i = compared; i < names.size(); i++) {
      String name = names.get(i);
      fields = i < compared + equal ? fields.withEqual(name) : fields.withEqualOrEmpty(name);
    }
    return fields;
  }

  MatchShard rowsOf(LocalShard shard) {
    return new MatchShard(shard.reader(), of(shard.fields())).withTimeout(shard.timeout());
  }

  void writeTo(ShardMessage.Writer out) {
    out.writeInt(compared);
    out.writeInt(equal);
    out.writeInt(equalOrEmpty);
  }

  static FieldRoles readFrom(ShardMessage.Reader in) {
    return new FieldRoles(in.readInt(), in.readInt(), in.readInt());
  }
}
