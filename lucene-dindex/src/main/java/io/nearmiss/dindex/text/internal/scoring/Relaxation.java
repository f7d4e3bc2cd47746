package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Placement;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.util.Bits;

/**
 * Requires as many of a text's words as leave enough hits, and among those the rarest. The number
 * comes first, since a rare word may be a stray one: {@code purple lawn mower} wants mowers, not
 * purple vases.
 *
 * @lucene.internal
 */
public final class Relaxation {
  private static final int DOCS_BETWEEN_CHECKS = 1 << 10;

  /** The strictest form so far. */
  private CoverQuery query;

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
    relaxation.requireMostWords(enoughHits);
    relaxation.requireRarestWords(enoughHits);
    return relaxation.query;
  }

  private void requireMostWords(int enoughHits) throws IOException {
    SlotLayout layout = query.layout;
    int charges = 0;
    for (int slot = 0; slot < layout.slots(); slot++) {
      charges += layout.missingCosts[slot] * layout.repeats[slot];
    }
    int mostMissing = Math.min(charges, query.scoring.mostPenalty());
    tighten(mostMissing, step -> query.withMostPenalty(mostMissing - step), enoughHits);
  }

  private void requireRarestWords(int enoughHits) throws IOException {
    if (query.scoring.mostPenalty() > 0) {
      List<Integer> slots = rarestFirst();
      tighten(slots.size(), step -> requiring(slots.subList(0, step)), enoughHits);
    }
  }

  /** Takes the last of some ever stricter forms, numbered from 1, that has enough hits. */
  private void tighten(int forms, IntFunction<CoverQuery> form, int enoughHits) throws IOException {
    int enough = 0;
    int tooStrict = forms + 1;
    // The strictest is tried first, as it mostly has enough.
    for (int step = forms; enough + 1 < tooStrict; step = (enough + tooStrict) >>> 1) {
      if (hasHits(form.apply(step), enoughHits)) {
        enough = step;
      } else {
        tooStrict = step;
      }
    }
    query = enough == 0 ? query : form.apply(enough);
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
          && (documents[slot] > 0 || hasHits(requiring(List.of(slot)), 1))) {
        slots.add(slot);
      }
    }
    slots.sort(Comparator.comparingLong(slot -> documents[slot]));
    return slots;
  }

  private CoverQuery requiring(List<Integer> slots) {
    int[] costs = query.layout.missingCosts.clone();
    slots.forEach(slot -> costs[slot] = SlotLayout.REQUIRED);
    return query.withMissingCosts(costs);
  }

  private boolean hasHits(CoverQuery form, int wanted) throws IOException {
    var weight = new CoverWeight(form, searcher, ScoreMode.COMPLETE_NO_SCORES, 1);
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
