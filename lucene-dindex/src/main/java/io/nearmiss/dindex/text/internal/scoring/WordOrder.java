package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Succession;
import java.io.IOException;
import java.util.Arrays;

/** The relevance that a document gains by having words in the order in which they were typed. */
final class WordOrder {
  /** Two words in a row gain this share of their relevance. */
  static final double SHARE = 0.2;

  /** With one other word between them they gain this part of that. */
  private static final double NEAR = 0.25;

  /** By pair of slots. */
  private final Succession[][] pairs;

  private final Cursor[] cursors;

  /** The last document that each clause matched. */
  private final int[] matchedDocs;

  WordOrder(SlotLayout layout, Cursor[] cursors, int[] matchedDocs) {
    pairs = new Succession[layout.pairs.size()][];
    Arrays.setAll(pairs, i -> layout.pairs.get(i).successions().toArray(new Succession[0]));
    this.cursors = cursors;
    this.matchedDocs = matchedDocs;
  }

  /** A document gains no more than this, which takes no positions to tell. */
  double mostGain(int doc, int typos) throws IOException {
    return gain(doc, typos, false);
  }

  /** What a document with so many typos gains. */
  double gain(int doc, int typos) throws IOException {
    return gain(doc, typos, true);
  }

  private double gain(int doc, int typos, boolean exactly) throws IOException {
    double sum = 0;
    for (Succession[] pair : pairs) {
      double best = 0;
      for (Succession succession : pair) {
        if (counts(succession.first(), doc, typos) && counts(succession.second(), doc, typos)) {
          WordCursor first = (WordCursor) cursors[succession.first()];
          WordCursor second = (WordCursor) cursors[succession.second()];
          double both = (double) first.relevance + second.relevance;
          if (both > best) {
            double closeness = exactly ? closeness(first, second, succession.width()) : 1;
            best = Math.max(best, both * closeness);
          }
        }
      }
      sum += best;
    }
    return SHARE * sum;
  }

  /** Spellings with more typos than the document has may have been skipped, so none counts. */
  private boolean counts(int clause, int doc, int typos) {
    return matchedDocs[clause] == doc && cursors[clause].typos <= typos;
  }

  private static double closeness(WordCursor first, WordCursor second, int width)
      throws IOException {
    int firsts = first.readOccurrences();
    int seconds = second.readOccurrences();
    double closeness = 0;
    for (int i = 0, from = 0; i < firsts; i++) {
      long position = first.positionOf(i);
      while (from < seconds && second.positionOf(from) <= position) {
        from++;
      }
      for (int j = from; j < seconds && second.positionOf(j) <= position + width + 1; j++) {
        if (first.tierOf(i).typos() == first.typos && second.tierOf(j).typos() == second.typos) {
          if (second.positionOf(j) <= position + width) {
            return 1;
          }
          closeness = NEAR;
        }
      }
    }
    return closeness;
  }
}
