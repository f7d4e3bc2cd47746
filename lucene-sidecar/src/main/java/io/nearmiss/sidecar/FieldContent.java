package io.nearmiss.sidecar;

import java.io.IOException;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;

/** What a segment holds for a field, apart from indexed terms. */
enum FieldContent {
  /** Stored text or sorted doc values. */
  TEXT,
  /** Only numbers, other bytes, points or vectors. */
  NOT_TEXT,
  /** No value of any kind, as when a merge has dropped the field's documents. */
  NOTHING;

  private record Key(String field) {}

  /** Finding out may take a pass over all stored fields, so it is done once for a segment. */
  static FieldContent of(LeafReader segment, FieldInfo info, Deadline deadline) throws IOException {
    IndexReader.CacheHelper core = segment.getCoreCacheHelper();
    Key key = new Key(info.name);
    FieldContent content = core == null ? null : SidecarCache.peek(core, key, FieldContent.class);
    if (content == null) {
      content = read(segment, info, deadline);
      if (core != null) {
        SidecarCache.remember(core, key, content);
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
