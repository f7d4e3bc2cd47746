package io.nearmiss.dindex;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Opens one field in each of a reader's segments. */
final class Segments {
  private static final int DOCS_PER_CHECK = 256;

  private Segments() {}

  /** The segments that have the field, counting all their live documents. */
  static List<Segment> of(List<LeafReaderContext> leaves, String field, Deadline deadline)
      throws IOException {
    return open(leaves, field, null, deadline);
  }

  /** The same, counting only the live documents that match a filter. */
  static List<Segment> filtered(
      IndexSearcher searcher, String field, Query filter, Deadline deadline) throws IOException {
    deadline.check();
    Weight weight =
        searcher.createWeight(searcher.rewrite(filter), ScoreMode.COMPLETE_NO_SCORES, 1);
    return open(searcher.getIndexReader().leaves(), field, weight, deadline);
  }

  private static List<Segment> open(
      List<LeafReaderContext> leaves, String field, @Nullable Weight filter, Deadline deadline)
      throws IOException {
    List<Segment> segments = new ArrayList<>();
    for (LeafReaderContext leaf : leaves) {
      SegmentTerms terms = SegmentTerms.of(leaf.reader(), field);
      if (terms != null) {
        Bits accepted =
            filter == null ? leaf.reader().getLiveDocs() : matching(leaf, filter, deadline);
        segments.add(new Segment(leaf.reader(), terms, accepted, deadline));
      }
    }
    return segments;
  }

  private static Bits matching(LeafReaderContext leaf, Weight filter, Deadline deadline)
      throws IOException {
    deadline.check();
    FixedBitSet matching = new FixedBitSet(leaf.reader().maxDoc());
    ScorerSupplier supplier = filter.scorerSupplier(leaf);
    if (supplier != null) {
      Bits live = leaf.reader().getLiveDocs();
      Scorer scorer = supplier.get(Long.MAX_VALUE);
      // A costly filter may test many documents between two matches, so its phases are run here.
      TwoPhaseIterator test = scorer.twoPhaseIterator();
      DocIdSetIterator docs = test == null ? scorer.iterator() : test.approximation();
      for (int seen = 1; docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS; seen++) {
        if (seen % DOCS_PER_CHECK == 0) {
          deadline.check();
        }
        if ((live == null || live.get(docs.docID())) && (test == null || test.matches())) {
          matching.set(docs.docID());
        }
      }
    }
    // A filter that is one of our queries matches nothing once its time is up.
    deadline.check();
    return matching;
  }
}
