package io.nearmiss.dindex.text;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.util.FixedBitSet;

/**
 * The documents that may match a {@link CoverQuery} in one segment; {@link #matches} decides. In
 * two phases, a long run of documents that fail still lets Lucene look at its time-out.
 *
 * <p>A document starts out charged for every slot. A clause that it matches saves the charge for
 * its slots less its own typos, and the best set of clauses that do not overlap decides: that is
 * weighted interval scheduling.
 */
final class CoverCursor extends DocIdSetIterator {
  private static final float COST_OF_A_CLAUSE = 10;

  /** The current document's typos, with the charge for the slots that it misses. */
  int typos;

  float relevance;
  private int doc = -1;
  private int judged = -1;
  private boolean isMatch;

  private final Clause[] clauses;
  private final Cursor[] cursors;

  /** The distinct cursors, each with its clauses and the most that those can save together. */
  private final Cursor[] distinct;

  private final int[][] clausesOf;
  private final long[] mostSavings;

  private final int slots;
  private final Requirements requirements;

  /** The charge for all slots before each. */
  private final long[] costBefore;

  private final Union all;
  private int mostTypos = CoverQuery.REQUIRED - 1;

  /** The distinct cursors on the current document, and the clauses of those that match, as bits. */
  private final int[] present;

  private final long[] marks;

  /** The clauses that the current document matches. */
  private final int[] matched;

  private int matchCount;

  /** The best that can be had from the first so many of them. */
  private final long[] savings;

  private final float[] relevances;

  /** A cursor over clauses in the order of their ends, given a cursor for each, maybe shared. */
  CoverCursor(List<Clause> clauses, List<Cursor> cursors, int[] missingCosts) {
    this.clauses = clauses.toArray(Clause[]::new);
    this.cursors = cursors.toArray(Cursor[]::new);
    slots = missingCosts.length;
    costBefore = new long[slots + 1];
    for (int slot = 0; slot < slots; slot++) {
      costBefore[slot + 1] = costBefore[slot] + missingCosts[slot];
    }
    Map<Cursor, IntStream.Builder> shared = new LinkedHashMap<>();
    for (int i = 0; i < this.cursors.length; i++) {
      shared.computeIfAbsent(this.cursors[i], absent -> IntStream.builder()).add(i);
    }
    distinct = shared.keySet().toArray(Cursor[]::new);
    clausesOf = shared.values().stream().map(own -> own.build().toArray()).toArray(int[][]::new);
    mostSavings = new long[distinct.length];
    for (int i = 0; i < distinct.length; i++) {
      int least = distinct[i].leastTypos();
      for (int clause : clausesOf[i]) {
        mostSavings[i] += Math.max(0, charge(this.clauses[clause]) - least);
      }
    }
    all = new Union(Arrays.asList(distinct));
    present = new int[distinct.length];
    marks = new long[FixedBitSet.bits2words(cursors.size())];
    matched = new int[cursors.size()];
    savings = new long[cursors.size() + 1];
    relevances = new float[cursors.size() + 1];
    requirements = new Requirements(this.clauses, this.cursors, missingCosts);
    requirements.limitTypos(mostTypos);
  }

  @Override
  public int docID() {
    return doc;
  }

  @Override
  public int nextDoc() throws IOException {
    return advance(doc + 1);
  }

  @Override
  public int advance(int target) throws IOException {
    doc = requirements.narrowsDown() ? requirements.skipFrom(target) : all.advance(target);
    return doc;
  }

  TwoPhaseIterator twoPhase() {
    return new TwoPhaseIterator(this) {
      @Override
      public boolean matches() throws IOException {
        return CoverCursor.this.matches();
      }

      @Override
      public float matchCost() {
        return COST_OF_A_CLAUSE * cursors.length;
      }
    };
  }

  /** Whether the current document matches. */
  boolean matches() throws IOException {
    if (judged != doc) {
      judged = doc;
      isMatch = !requirements.lacksTooMuch(doc) && all.advance(doc) == doc && judge();
    }
    return isMatch;
  }

  private boolean judge() throws IOException {
    int candidates = all.membersOn(doc, present);
    long leastCharge = costBefore[slots];
    for (int i = 0; i < candidates; i++) {
      leastCharge -= mostSavings[present[i]];
    }
    if (leastCharge > mostTypos) {
      return false;
    }
    for (int i = 0; i < candidates; i++) {
      if (distinct[present[i]].judge()) {
        for (int clause : clausesOf[present[i]]) {
          marks[clause / Long.SIZE] |= 1L << clause;
        }
      }
    }
    matchCount = 0;
    boolean covered = false;
    for (int i = 0; i < marks.length; i++) {
      for (; marks[i] != 0; marks[i] &= marks[i] - 1) {
        covered |= schedule(i * Long.SIZE + Long.numberOfTrailingZeros(marks[i]));
      }
    }
    long charged = costBefore[slots] - savings[matchCount];
    typos = (int) Math.min(charged, CoverQuery.REQUIRED);
    relevance = relevances[matchCount];
    return covered && typos <= mostTypos;
  }

  private long charge(Clause clause) {
    return costBefore[clause.toSlot()] - costBefore[clause.fromSlot()];
  }

  /** Takes in one more matching clause, and returns whether the best cover so far uses it. */
  private boolean schedule(int index) {
    Clause clause = clauses[index];
    int before = matchCount;
    while (before > 0 && clauses[matched[before - 1]].toSlot() > clause.fromSlot()) {
      before--;
    }
    long own = charge(clause) - cursors[index].typos;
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

  /** Passes over documents with more typos, and may over those with as many and less relevance. */
  void limit(int most, float leastRelevance) {
    if (most < mostTypos) {
      mostTypos = most;
      requirements.limitTypos(most);
    }
    if (slots == 1) {
      for (Cursor cursor : cursors) {
        if (cursor instanceof WordCursor word) {
          word.limitRelevance(most, leastRelevance);
        }
      }
    }
  }

  @Override
  public long cost() {
    return Math.min(requirements.cost(), all.cost());
  }
}
