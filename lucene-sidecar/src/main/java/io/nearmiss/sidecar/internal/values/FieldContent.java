package io.nearmiss.sidecar.internal.values;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.jspecify.annotations.Nullable;

/**
 * What a segment holds for a field, apart from indexed terms.
 *
 * @lucene.internal
 */
public enum FieldContent {
  /** Stored text or sorted doc values. */
  TEXT,
  /** Only numbers, other bytes, points or vectors. */
  NOT_TEXT,
  /** No value of any kind, as when a merge has dropped the field's documents. */
  NOTHING;

  private record Key(String field) {}

  /** What a whole reader holds. One segment may have just the few documents that store a number. */
  public static FieldContent of(IndexReader reader, String field) throws IOException {
    FieldContent most = NOTHING;
    for (LeafReaderContext leaf : reader.leaves()) {
      FieldInfo info = leaf.reader().getFieldInfos().fieldInfo(field);
      FieldContent content =
          info == null ? NOTHING : read(leaf.reader(), info, Deadline.INTERRUPTS);
      if (content == TEXT) {
        return TEXT;
      }
      most = content == NOT_TEXT ? content : most;
    }
    return most;
  }

  /** Finding out may take a pass over all stored fields, so it is done once for a cache key. */
  static FieldContent of(
      LeafReader segment, FieldInfo info, IndexReader.@Nullable CacheHelper core, Deadline deadline)
      throws IOException {
    Key key = new Key(info.name);
    FieldContent content = core == null ? null : SegmentCache.recall(core, key, FieldContent.class);
    if (content == null) {
      content = read(segment, info, deadline);
      if (core != null) {
        SegmentCache.remember(core, key, FieldContent.class, content);
      }
    }
    return content;
  }

  private static FieldContent read(LeafReader segment, FieldInfo info, Deadline deadline)
      throws IOException {
    FieldValues values = new FieldValues(segment, info, deadline);
    for (int doc = 0; doc < segment.maxDoc(); doc++) {
      if (!values.of(doc).isEmpty()) {
        return TEXT;
      }
    }
    boolean other =
        values.sawField()
            || info.getPointDimensionCount() > 0
            || info.getVectorDimension() > 0
            || (info.getDocValuesType() != DocValuesType.NONE
                && !FieldValues.hasSortedValues(info));
    return other ? NOT_TEXT : NOTHING;
  }
}
