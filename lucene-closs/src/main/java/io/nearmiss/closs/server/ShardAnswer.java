package io.nearmiss.closs.server;

import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.dindex.Neighbor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An answer that a shard is writing. Terms go into it as they are found, so a search that finds too
 * many is refused before it has held them all. In a list of terms, a set flag stands before each
 * term, and a clear one ends the list.
 */
final class ShardAnswer extends ShardMessage.Writer {
  /** An answer is in the heap as a buffer, as an array, and in the server's response. */
  private static final int COPIES = 3;

  /** A {@link Neighbor}, its string without the characters, and its places in a map and a list. */
  private static final int BYTES_PER_MERGED_TERM = 140;

  private final RequestBudget budget;
  private int terms;
  private long countedBytes;

  ShardAnswer(RequestBudget budget) {
    this.budget = budget;
  }

  void add(Neighbor neighbor) {
    checkTerms(++terms, budget.caps());
    writeFlag(true);
    writeString(neighbor.term());
    writeInt(neighbor.distance());
    writeLong(neighbor.count());
    countBytes();
  }

  @Override
  byte[] toBytes() {
    countBytes();
    return super.toBytes();
  }

  private void countBytes() {
    if (size() > mostBytes()) {
      throw new IllegalArgumentException(
          "a shard's answer is larger than "
              + budget.caps().describe(Cap.ANSWER_BYTES)
              + ": give a smaller radius, or ask for fewer results");
    }
    budget.hold(COPIES * (size() - countedBytes));
    countedBytes = size();
  }

  void endList() {
    writeFlag(false);
  }

  int mostBytes() {
    return budget.caps().most(Cap.ANSWER_BYTES);
  }

  static void checkTerms(int terms, RequestCaps caps) {
    if (terms > caps.most(Cap.TERMS)) {
      throw new IllegalArgumentException(
          "more terms match, or tie for the nearest, than "
              + caps.describe(Cap.TERMS)
              + ": give a smaller radius");
    }
  }

  /** The terms in the next list of each answer, with their counts summed, in no set order. */
  static List<Neighbor> sumNextList(List<ShardMessage.Reader> answers, RequestBudget budget) {
    Map<String, Neighbor> byTerm = new HashMap<>();
    for (ShardMessage.Reader in : answers) {
      while (in.readFlag()) {
        Neighbor next = new Neighbor(in.readString(), in.readInt(), in.readLong());
        if (!byTerm.containsKey(next.term())) {
          budget.hold(BYTES_PER_MERGED_TERM + 2L * next.term().length());
        }
        byTerm.merge(next.term(), next, ShardAnswer::sum);
      }
    }
    return new ArrayList<>(byTerm.values());
  }

  private static Neighbor sum(Neighbor a, Neighbor b) {
    return new Neighbor(a.term(), a.distance(), Math.addExact(a.count(), b.count()));
  }
}
