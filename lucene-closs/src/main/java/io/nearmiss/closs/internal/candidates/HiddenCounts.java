package io.nearmiss.closs.internal.candidates;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import io.nearmiss.closs.internal.candidates.RowSource.RowDocs;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.RamUsageEstimator;
import org.jspecify.annotations.Nullable;

/**
 * What a part's stored counts include but a reader does not show: deleted or hidden documents.
 * Without this correction, weights would change whenever a merge drops deleted documents.
 */
final class HiddenCounts {
  private final int[] byFeature;
  private long documents;

  private HiddenCounts(int features) {
    byFeature = new int[features];
  }

  /** The counts of one of a segment's parts, or null if nothing is hidden. */
  static @Nullable HiddenCounts of(
      RowPart part, RowShape shape, SegmentRows rows, LeafReader reader, Deadline deadline)
      throws IOException {
    Bits live = reader.getLiveDocs();
    if (rows.direct() && live == null) {
      return null;
    }
    // The reader's own key, unlike its core's, changes with the deletions.
    IndexReader.CacheHelper key = rows.direct() ? reader.getReaderCacheHelper() : null;
    long bytes = RamUsageEstimator.NUM_BYTES_ARRAY_HEADER + (long) part.features * Integer.BYTES;
    HiddenCounts cached =
        key == null || !rows.shared()
            ? null
            : SegmentCache.get(
                key,
                part,
                HiddenCounts.class,
                deadline,
                room -> room.resize(bytes) ? count(part, shape, rows, live, deadline) : null);
    return cached != null ? cached : count(part, shape, rows, live, deadline);
  }

  private static HiddenCounts count(
      RowPart part, RowShape shape, SegmentRows rows, @Nullable Bits live, Deadline deadline)
      throws IOException {
    HiddenCounts counts = new HiddenCounts(part.features);
    PartReader reader = part.new PartReader();
    Pacer pacer = new Pacer(deadline);
    BytesRefBuilder text = new BytesRefBuilder();

    for (int row = 0; row < part.rows; row++) {
      int stored = reader.documentsOf(row);
      int[] hidden = {RowPartWriter.count(stored)};
      pacer.spend(hidden[0]);
      if (rows.direct() && stored < 0) {
        hidden[0] -= live == null || live.get(~stored) ? 1 : 0;
      } else {
        rows.source()
            .forEach(
                List.of(reader.text(row, text)),
                (same, docs) -> hidden[0] -= countLive(docs, live),
                deadline);
      }
      if (hidden[0] != 0) {
        counts.add(reader, new Profile(RowBytes.cells(reader.text(row, text)), shape), hidden[0]);
        pacer.spend(text.length());
      }
    }
    return counts;
  }

  private void add(PartReader part, Profile row, int hidden) throws IOException {
    documents += hidden;
    for (int key : row.features()) {
      byFeature[part.feature(key)] += hidden;
    }
  }

  /** The number of the documents that are live. */
  static int countLive(RowDocs docs, @Nullable Bits live) throws IOException {
    int count = 0;
    for (int doc = docs.nextDoc(); doc != NO_MORE_DOCS; doc = docs.nextDoc()) {
      count += live == null || live.get(doc) ? 1 : 0;
    }
    return count;
  }

  int documentsWith(int feature) {
    return byFeature[feature];
  }

  long documents() {
    return documents;
  }
}
