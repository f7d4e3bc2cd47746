package io.nearmiss.dindex;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.FilteredDocs;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Opens one field in each of a reader's segments. */
final class Segments {
  private Segments() {}

  /** The segments that have the field, counting all their live documents. */
  static List<Segment> of(List<LeafReaderContext> leaves, String field, Deadline deadline)
      throws IOException {
    return open(leaves, field, null, deadline);
  }

  /** The same, counting only the live documents that match a filter. */
  static List<Segment> filtered(
      IndexSearcher searcher, String field, Query filter, Deadline deadline) throws IOException {
    List<FixedBitSet> passing = FilteredDocs.of(searcher, filter, deadline);
    return open(searcher.getIndexReader().leaves(), field, passing, deadline);
  }

  /** The same, counting only the documents that pass in each leaf, or the live ones for null. */
  static List<Segment> open(
      List<LeafReaderContext> leaves,
      String field,
      @Nullable List<FixedBitSet> passing,
      Deadline deadline)
      throws IOException {
    List<Segment> segments = new ArrayList<>();
    for (LeafReaderContext leaf : leaves) {
      SegmentTerms terms = SegmentTerms.of(leaf.reader(), field);
      if (terms != null) {
        Bits accepted = passing == null ? leaf.reader().getLiveDocs() : passing.get(leaf.ord);
        segments.add(new Segment(leaf.reader(), terms, accepted, deadline));
      }
    }
    return segments;
  }
}
