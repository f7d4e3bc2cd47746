package io.nearmiss.dindex.text.internal.scoring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TwoPhaseIterator;

/**
 * The documents that may match a {@link CoverQuery} in one segment; {@link #matches} decides. In
 * two phases, a long run of documents that fail still lets Lucene look at its time-out.
 */
final class CoverCursor extends DocIdSetIterator {
  private static final float COST_OF_A_CLAUSE = 10;

  private final SlotLayout layout;
  private final boolean inBands;

  /** By clause. */
  private final Cursor[] cursors;

  private final Pace pace;
  private final BestCover cover;
  private final WordOrder order;
  private final Requirements requirements;
  private final ScoreBounds bounds;

  /** The first so many of the ranked clauses, one of which any competitive document has. */
  private final DocUnion leaders;

  private int leaderCount;

  /** The clauses that the current document matches, and the last document that each matched. */
  private final int[] matched;

  private final int[] matchedDocs;
  private int matchCount;

  /** The clauses that are on the current document, and have not been judged. */
  private final int[] postponed;

  private int postponedCount;

  private int mostPenalty;

  /** What a document needs to compete: in bands only if it has the highest penalty allowed. */
  private double leastRelevance;

  private int doc = -1;
  private int judged = -1;
  private boolean isMatch;

  CoverCursor(SlotLayout layout, Scoring scoring, Cursor[] cursors, Pace pace) {
    this.layout = layout;
    this.cursors = cursors;
    this.pace = pace;
    inBands = scoring.inBands();
    mostPenalty = scoring.mostPenalty();
    matched = new int[cursors.length];
    matchedDocs = new int[cursors.length];
    postponed = new int[cursors.length];
    Arrays.fill(matchedDocs, -1);
    cover = new BestCover(layout, cursors);
    order = new WordOrder(layout, cursors, matchedDocs);
    requirements = new Requirements(layout, cursors, pace);
    requirements.limitPenalty(mostPenalty);
    bounds = new ScoreBounds(layout, cursors);
    leaderCount = bounds.ranked.length;
    List<Cursor> ranked = new ArrayList<>(leaderCount);
    for (int clause : bounds.ranked) {
      ranked.add(cursors[clause]);
    }
    leaders = new DocUnion(ranked);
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
    pace.startDocument();
    doc = requirements.narrowsDown() ? requirements.skipFrom(target) : leaders.advance(target);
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

  /** Whether the current document matches, and may be competitive. */
  boolean matches() throws IOException {
    if (judged != doc) {
      judged = doc;
      isMatch = requirements.areMetBy(doc) && leaders.advance(doc) == doc && judge();
    }
    return isMatch;
  }

  private boolean judge() throws IOException {
    int present = leaders.membersOn(doc, matched);
    pace.step(present);
    matchCount = 0;
    postponedCount = 0;
    double most = 0;
    for (int i = 0; i < present; i++) {
      most += judgeOrPostpone(bounds.ranked[matched[i]]);
    }
    // For one word only the best clause counts, and if that is no leader it cannot compete.
    for (int rank = leaderCount; rank < bounds.ranked.length && !layout.isOneWord(); rank++) {
      if (most + bounds.mostFrom[rank] < leastRelevance) {
        return false;
      }
      int clause = bounds.ranked[rank];
      most += cursors[clause].reach(doc) == doc ? judgeOrPostpone(clause) : 0;
    }
    for (int i = 0; i < postponedCount && (inBands || most >= leastRelevance); i++) {
      most += judge(postponed[i]) - bounds.mostOf(postponed[i]);
    }

    if ((!inBands && most < leastRelevance)
        || !cover.choose(matched, matchCount)
        || cover.penalty > mostPenalty) {
      return false;
    }
    return (inBands && cover.penalty < mostPenalty)
        || cover.relevance >= leastRelevance
        || (matchCount > 1
            && cover.relevance + order.mostGain(doc, cover.penalty) >= leastRelevance);
  }

  /** A row of words takes positions to judge, which only a competitive document is worth. */
  private double judgeOrPostpone(int clause) throws IOException {
    if (cursors[clause] instanceof WordCursor) {
      return judge(clause);
    }
    postponed[postponedCount++] = clause;
    return bounds.mostOf(clause);
  }

  /** Judges a clause whose cursor is on the document, and returns the most that it can add. */
  private double judge(int clause) throws IOException {
    Cursor cursor = cursors[clause];
    if (!cursor.judge()) {
      return 0;
    }
    matched[matchCount++] = clause;
    matchedDocs[clause] = doc;
    return bounds.factors[clause] * cursor.relevance;
  }

  int penalty() {
    return cover.penalty;
  }

  /** The relevance of the current document's cover, and what its word order adds. */
  float relevance() throws IOException {
    return (float) (cover.relevance + orderGain());
  }

  double orderGain() throws IOException {
    return matchCount < 2 ? 0 : order.gain(doc, cover.penalty);
  }

  int leastPenalty() {
    return requirements.leastPenalty();
  }

  float mostRelevance() {
    return Math.nextUp((float) (bounds.mostFrom[0] * ScoreBounds.SLACK));
  }

  /** Receives a clause that the current document matches. */
  interface MatchVisitor {
    void visit(Clause clause, Cursor cursor) throws IOException;
  }

  void forEachMatch(MatchVisitor visitor) throws IOException {
    Arrays.sort(matched, 0, matchCount);
    for (int i = 0; i < matchCount; i++) {
      visitor.visit(layout.clauses.get(matched[i]), cursors[matched[i]]);
    }
  }

  /** Passes over documents with more typos, and may over those with as many and less relevance. */
  void limitBand(int typos, float relevance) {
    assert inBands;
    if (typos < mostPenalty) {
      mostPenalty = typos;
      leastRelevance = 0;
      requirements.limitPenalty(typos);
      for (Cursor cursor : cursors) {
        cursor.limitTypos(typos);
      }
    }
    if (typos == mostPenalty) {
      limitRelevance(relevance);
    }
  }

  /** May pass over documents with less relevance. */
  void limitRelevance(float relevance) {
    leastRelevance =
        Math.max(leastRelevance, layout.isOneWord() ? relevance : relevance / ScoreBounds.SLACK);
    int before = leaderCount;
    while (!inBands && leaderCount > 0 && bounds.mostFrom[leaderCount - 1] < leastRelevance) {
      leaderCount--;
    }
    if (leaderCount < before) {
      leaders.retainFirst(leaderCount);
    }
    for (int i = 0; i < cursors.length && layout.isOneWord(); i++) {
      if (cursors[i] instanceof WordCursor word) {
        word.limitRelevance(inBands ? mostPenalty : 0, (float) leastRelevance);
      }
    }
  }

  @Override
  public long cost() {
    return Math.min(requirements.cost(), leaders.cost());
  }
}
