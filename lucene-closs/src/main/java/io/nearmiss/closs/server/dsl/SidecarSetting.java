package io.nearmiss.closs.server.dsl;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.SidecarPostingsFormat;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FieldInfosFormat;
import org.apache.lucene.codecs.perfield.PerFieldPostingsFormat;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.FilterMergePolicy;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.SegmentCommitInfo;
import org.apache.lucene.index.SegmentInfo;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.jspecify.annotations.Nullable;

/**
 * The fields that an index's settings give side-cars. Every new segment follows the setting, and a
 * forced merge brings the older ones into line, which is also the way back.
 */
public record SidecarSetting(List<String> fields) {
  /** The name of the index setting. */
  public static final String NAME = "index.nearmiss.sidecars";

  /** Copies the list. */
  public SidecarSetting {
    fields = List.copyOf(fields);
  }

  /** The index's own codec, with the side-cars. */
  public Codec codec(Codec own) {
    SidecarCodec codec = new SidecarCodec(own);
    for (String field : fields) {
      codec = codec.with(field, DIndexSection.FASTEST);
    }
    return codec;
  }

  /** The index's own policy, which by itself would never rewrite a shard's only segment. */
  public MergePolicy mergePolicy(MergePolicy own) {
    return new FilterMergePolicy(own) {
      @Override
      public @Nullable MergeSpecification findForcedMerges(
          SegmentInfos all, int most, Map<SegmentCommitInfo, Boolean> isOld, MergeContext context)
          throws IOException {
        MergeSpecification merges = super.findForcedMerges(all, most, isOld, context);
        if (merges != null) {
          return merges;
        }
        merges = new MergeSpecification();
        for (SegmentCommitInfo segment : all) {
          if (isOld.getOrDefault(segment, false)
              && !context.getMergingSegments().contains(segment)
              && differs(segment.info)) {
            merges.add(new OneMerge(List.of(segment)));
          }
        }
        return merges.merges.isEmpty() ? null : merges;
      }
    };
  }

  private boolean differs(SegmentInfo segment) throws IOException {
    for (FieldInfo field : fieldsOf(segment)) {
      String format = field.getAttribute(PerFieldPostingsFormat.PER_FIELD_FORMAT_KEY);
      if (format != null
          && format.equals(SidecarPostingsFormat.NAME) != fields.contains(field.name)) {
        return true;
      }
    }
    return false;
  }

  private static FieldInfos fieldsOf(SegmentInfo segment) throws IOException {
    FieldInfosFormat format = segment.getCodec().fieldInfosFormat();
    if (!segment.getUseCompoundFile()) {
      return format.read(segment.dir, segment, "", IOContext.READONCE);
    }
    try (Directory compound = LuceneBridge.compoundReader(segment)) {
      return format.read(compound, segment, "", IOContext.READONCE);
    }
  }
}
