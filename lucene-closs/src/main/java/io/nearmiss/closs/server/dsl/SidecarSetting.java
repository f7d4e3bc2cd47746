package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.match.MatchSection;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.SidecarPostingsFormat;
import io.nearmiss.sidecar.internal.format.SidecarTerms;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.codecs.perfield.PerFieldPostingsFormat;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.FilterMergePolicy;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.SegmentCommitInfo;
import org.apache.lucene.index.SegmentInfo;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.jspecify.annotations.Nullable;

/**
 * The fields that an index's settings give side-cars. Every new segment follows the setting, and a
 * forced merge brings the older ones into line, which is also the way back.
 *
 * @param entries {@code FIELD} for a field's D-index, and {@code FIELD:match} for what a match
 *     searches
 */
public record SidecarSetting(List<String> entries) {
  /** The name of the index setting. */
  public static final String NAME = "index.nearmiss.sidecars";

  private static final String FOR_MATCH = ":match";

  /** Copies the list. */
  public SidecarSetting {
    entries = List.copyOf(entries);
  }

  private static String fieldOf(String entry) {
    return entry.endsWith(FOR_MATCH)
        ? entry.substring(0, entry.length() - FOR_MATCH.length())
        : entry;
  }

  private static Section<?> sectionOf(String entry) {
    return entry.endsWith(FOR_MATCH) ? MatchSection.INSTANCE : DIndexSection.FASTEST;
  }

  /** The index's own codec, with the side-cars. */
  public Codec codec(Codec own) {
    SidecarCodec codec = new SidecarCodec(own);
    for (String entry : entries) {
      codec = codec.with(fieldOf(entry), sectionOf(entry));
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
    if (!segment.getUseCompoundFile()) {
      return differs(segment, segment.dir);
    }
    try (Directory compound = LuceneBridge.compoundReader(segment)) {
      return differs(segment, compound);
    }
  }

  private boolean differs(SegmentInfo segment, Directory files) throws IOException {
    Codec codec = segment.getCodec();
    FieldInfos fields = codec.fieldInfosFormat().read(files, segment, "", IOContext.READONCE);
    SegmentReadState state = new SegmentReadState(files, segment, fields, IOContext.DEFAULT);
    try (FieldsProducer postings = codec.postingsFormat().fieldsProducer(state)) {
      for (FieldInfo field : fields) {
        String format = field.getAttribute(PerFieldPostingsFormat.PER_FIELD_FORMAT_KEY);
        Set<String> wanted = sectionsFor(field.name);
        if (format != null && format.equals(SidecarPostingsFormat.NAME) == wanted.isEmpty()) {
          return true;
        }
        Terms terms = wanted.isEmpty() ? null : postings.terms(field.name);
        if (terms != null && !SidecarTerms.sectionsOf(terms).keySet().equals(wanted)) {
          return true;
        }
      }
    }
    return false;
  }

  private Set<String> sectionsFor(String field) {
    return entries.stream()
        .filter(entry -> fieldOf(entry).equals(field))
        .map(entry -> sectionOf(entry).name())
        .collect(Collectors.toSet());
  }
}
