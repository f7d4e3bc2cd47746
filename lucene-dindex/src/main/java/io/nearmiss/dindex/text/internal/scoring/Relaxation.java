package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Placement;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.util.Bits;

/**
 * Requires as many of a text's words as leave enough hits, the rarest words for longest.
 *
 * @lucene.internal
 */
public final class Relaxation {
  private static final int DOCS_BETWEEN_CHECKS = 1 << 10;

  private final CoverQuery query;
  private final IndexSearcher searcher;
  private final Deadline deadline;

  private Relaxation(CoverQuery query, IndexSearcher searcher) {
    this.query = query;
    this.searcher = searcher;
    deadline = TimedOutException.deadline(searcher.getTimeout());
  }

  /**
   * The strictest form of a query that has enough hits, or else the one that requires no word.
   *
   * @param query charges for missing each slot that may be required
   */
  public static CoverQuery of(CoverQuery query, IndexSearcher searcher, int enoughHits)
      throws IOException {
    Relaxation relaxation = new Relaxation(query, searcher);
    List<Integer> slots = relaxation.rarestFirst();
    // Each word more can only lose hits. All of them are tried first, as they mostly have enough.
    int enough = 0;
    int tooMany = slots.size() + 1;
    for (int count = slots.size(); enough + 1 < tooMany; count = (enough + tooMany) >>> 1) {
      if (relaxation.hasHits(slots.subList(0, count), enoughHits)) {
        enough = count;
      } else {
        tooMany = count;
      }
    }
    return relaxation.requiring(slots.subList(0, enough));
  }

  /** Leaves out the words that no document has. */
  private List<Integer> rarestFirst() throws IOException {
    SlotLayout layout = query.layout;
    long[] documents = new long[layout.slots()];
    boolean[] hasClause = new boolean[layout.slots()];
    for (Placement placement : layout.placements) {
      Clause clause = layout.clauses.get(placement.clause());
      for (int slot = placement.from(); slot < placement.to(); slot++) {
        hasClause[slot] = true;
        if (clause.isWord() && placement.to() == placement.from() + 1) {
          int rarity = clause.edges().get(0).word().scoredAs.get(0).docFreq();
          documents[slot] = Math.max(documents[slot], rarity);
        }
      }
    }
    List<Integer> slots = new ArrayList<>();
    for (int slot = 0; slot < documents.length; slot++) {
      if (layout.missingCosts[slot] > 0
          && hasClause[slot]
          && (documents[slot] > 0 || hasHits(List.of(slot), 1))) {
        slots.add(slot);
      }
    }
    slots.sort(Comparator.comparingLong(slot -> documents[slot]));
    return slots;
  }

  private CoverQuery requiring(List<Integer> slots) {
    boolean countsOthers = query.scoring.mostPenalty() < SlotLayout.REQUIRED - 1;
    int[] costs = countsOthers ? query.layout.missingCosts.clone() : new int[query.layout.slots()];
    slots.forEach(slot -> costs[slot] = SlotLayout.REQUIRED);
    return query.withMissingCosts(costs);
  }

  private boolean hasHits(List<Integer> required, int wanted) throws IOException {
    var weight = new CoverWeight(requiring(required), searcher, ScoreMode.COMPLETE_NO_SCORES, 1);
    for (LeafReaderContext leaf : searcher.getIndexReader().leaves()) {
      Bits live = leaf.reader().getLiveDocs();
      CoverCursor cursor = weight.open(leaf, deadline);
      for (int seen = 1; cursor.nextDoc() != DocIdSetIterator.NO_MORE_DOCS; seen++) {
        if ((live == null || live.get(cursor.docID())) && cursor.matches() && --wanted == 0) {
          return true;
        }
        if (seen % DOCS_BETWEEN_CHECKS == 0) {
          deadline.check();
        }
      }
    }
    return false;
  }
}
