package io.nearmiss.dindex;

import io.nearmiss.sidecar.Checkpoint;
import io.nearmiss.sidecar.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Opens one field in each of a reader's segments. */
final class Segments {
  private Segments() {}

  /** The segments that have the field, counting all their live documents. */
  static List<Segment> of(
      List<LeafReaderContext> leaves, String field, @Nullable Checkpoint deadline)
      throws IOException {
    return open(leaves, field, null, deadline);
  }

  /** The same, counting only the live documents that match a filter. */
  static List<Segment> filtered(
      IndexSearcher searcher, String field, Query filter, @Nullable Checkpoint deadline)
      throws IOException {
    Weight weight =
        searcher.createWeight(searcher.rewrite(filter), ScoreMode.COMPLETE_NO_SCORES, 1);
    return open(searcher.getIndexReader().leaves(), field, weight, deadline);
  }

  private static List<Segment> open(
      List<LeafReaderContext> leaves,
      String field,
      @Nullable Weight filter,
      @Nullable Checkpoint deadline)
      throws IOException {
    List<Segment> segments = new ArrayList<>();
    for (LeafReaderContext leaf : leaves) {
      SegmentTerms terms = SegmentTerms.of(leaf.reader(), field);
      if (terms != null) {
        Bits accepted = filter == null ? leaf.reader().getLiveDocs() : matching(leaf, filter);
        segments.add(new Segment(leaf.reader(), terms, accepted, deadline));
      }
    }
    return segments;
  }

  private static Bits matching(LeafReaderContext leaf, Weight filter) throws IOException {
    FixedBitSet matching = new FixedBitSet(leaf.reader().maxDoc());
    ScorerSupplier supplier = filter.scorerSupplier(leaf);
    if (supplier != null) {
      Bits live = leaf.reader().getLiveDocs();
      DocIdSetIterator docs = supplier.get(Long.MAX_VALUE).iterator();
      for (int doc; (doc = docs.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
        if (live == null || live.get(doc)) {
          matching.set(doc);
        }
      }
    }
    return matching;
  }
}
