package io.nearmiss.closs.internal.bags;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.util.function.ToIntFunction;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/**
 * Steps through terms that overlap a bag, in dictionary order.
 *
 * @lucene.internal
 */
public abstract class OverlapCursor {
  private final Deadline deadline;
  private int steps;

  /** The current term, which the next step may overwrite. */
  public BytesRef term = new BytesRef();

  /** The grams that the current term shares with the bag. */
  public int overlap;

  OverlapCursor(Deadline deadline) {
    this.deadline = deadline;
  }

  /** Moves to the next term, and says whether there is one. */
  public abstract boolean next() throws IOException;

  /** To be called for each term that is looked at. */
  final void step() throws IOException {
    if (steps++ % 1024 == 0) {
      deadline.check();
    }
  }

  /** A cursor that needs no stored bags, because it makes each term's anew. */
  public static OverlapCursor scanning(
      SegmentTerms segment, SortedGrams bag, int q, int least, Deadline deadline)
      throws IOException {
    ToIntFunction<BytesRef> overlaps =
        text -> Utf8.isValid(text) ? bag.overlap(new SortedGrams(text.utf8ToString(), q)) : 0;
    TermsEnum terms = segment.iterator(text -> overlaps.applyAsInt(text) >= least, deadline);
    return new OverlapCursor(deadline) {
      @Override
      public boolean next() throws IOException {
        for (BytesRef next = terms.next(); next != null; next = terms.next()) {
          step();
          overlap = overlaps.applyAsInt(next);
          if (overlap >= least) {
            term = next;
            return true;
          }
        }
        return false;
      }
    };
  }
}
