package io.nearmiss.dindex.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.search.DocIdSetIterator;

/**
 * The documents that match a {@link CoverQuery} in one segment.
 *
 * <p>A document starts out charged for every slot. A clause that it matches saves the charge for
 * its slots less its own typos, and the best set of clauses that do not overlap decides: that is
 * weighted interval scheduling. A slot that costs more than a document can afford is required, so
 * once a collector wants few typos, even a search for any word skips like one for all.
 */
final class CoverCursor extends Cursor {
  private final Clause[] clauses;
  private final Cursor[] cursors;
  private final int[] missingCosts;

  /** The charge for all slots before each. */
  private final long[] costBefore;

  private final Union all;
  private Union[] required = {};
  private int mostTypos = CoverQuery.REQUIRED - 1;

  /** The clauses that the current document matches. */
  private final int[] matched;

  private int matchCount;

  /** The best that can be had from the first so many of them. */
  private final long[] savings;

  private final float[] relevances;

  /** A cursor over clauses in the order of their ends, given a cursor for each. */
  CoverCursor(List<Clause> clauses, List<Cursor> cursors, int[] missingCosts) {
    this.clauses = clauses.toArray(Clause[]::new);
    this.cursors = cursors.toArray(Cursor[]::new);
    this.missingCosts = missingCosts;
    costBefore = new long[missingCosts.length + 1];
    for (int slot = 0; slot < missingCosts.length; slot++) {
      costBefore[slot + 1] = costBefore[slot] + missingCosts[slot];
    }
    all = new Union(cursors);
    matched = new int[cursors.size()];
    savings = new long[cursors.size() + 1];
    relevances = new float[cursors.size() + 1];
    findRequiredSlots();
  }

  private void findRequiredSlots() {
    List<List<Cursor>> covering = new ArrayList<>();
    while (covering.size() < missingCosts.length) {
      covering.add(new ArrayList<>());
    }
    for (int i = 0; i < clauses.length; i++) {
      for (int slot = clauses[i].fromSlot(); slot < clauses[i].toSlot(); slot++) {
        covering.get(slot).add(cursors[i]);
      }
    }
    required =
        IntStream.range(0, missingCosts.length)
            .filter(slot -> missingCosts[slot] > mostTypos)
            .mapToObj(slot -> new Union(covering.get(slot)))
            .sorted(Comparator.comparingLong(Union::cost))
            .toArray(Union[]::new);
  }

  @Override
  public int advance(int target) throws IOException {
    doc = candidate(target);
    while (doc != NO_MORE_DOCS && !judge()) {
      doc = candidate(doc + 1);
    }
    return doc;
  }

  private int candidate(int target) throws IOException {
    for (int i = 0; i < required.length && target != DocIdSetIterator.NO_MORE_DOCS; ) {
      int next = required[i].advance(target);
      i = next == target || i == 0 ? i + 1 : 0;
      target = next;
    }
    return target == NO_MORE_DOCS ? target : all.advance(target);
  }

  @Override
  boolean judge() throws IOException {
    int candidates = all.membersOn(doc, matched);
    if (candidates > 1) {
      Arrays.sort(matched, 0, candidates);
    }
    matchCount = 0;
    boolean covered = false;
    for (int i = 0; i < candidates; i++) {
      if (cursors[matched[i]].judge()) {
        covered |= schedule(matched[i]);
      }
    }
    long charged = costBefore[missingCosts.length] - savings[matchCount];
    typos = (int) Math.min(charged, CoverQuery.REQUIRED);
    relevance = relevances[matchCount];
    return covered && typos <= mostTypos;
  }

  /** Takes in one more matching clause, and returns whether the best cover so far uses it. */
  private boolean schedule(int index) {
    Clause clause = clauses[index];
    int before = matchCount;
    while (before > 0 && clauses[matched[before - 1]].toSlot() > clause.fromSlot()) {
      before--;
    }
    long own = costBefore[clause.toSlot()] - costBefore[clause.fromSlot()] - cursors[index].typos;
    long saved = savings[before] + own;
    float relevant = relevances[before] + cursors[index].relevance;
    boolean used =
        saved > savings[matchCount]
            || (saved == savings[matchCount] && relevant >= relevances[matchCount]);
    savings[matchCount + 1] = used ? saved : savings[matchCount];
    relevances[matchCount + 1] = used ? relevant : relevances[matchCount];
    matched[matchCount++] = index;
    return used;
  }

  /** Receives a clause that the current document matches. */
  interface MatchVisitor {
    void visit(Clause clause, Cursor cursor) throws IOException;
  }

  void forEachMatch(MatchVisitor visitor) throws IOException {
    for (int i = 0; i < matchCount; i++) {
      visitor.visit(clauses[matched[i]], cursors[matched[i]]);
    }
  }

  @Override
  void limitTypos(int most) {
    if (most < mostTypos) {
      mostTypos = most;
      for (Cursor cursor : cursors) {
        cursor.limitTypos(most);
      }
      findRequiredSlots();
    }
  }

  @Override
  public long cost() {
    return (required.length > 0 ? required[0] : all).cost();
  }
}
