package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.format.SidecarTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SegmentReader;

/**
 * What an index holds.
 *
 * @param luceneVersion the version that wrote the commit
 * @param documents the live documents
 * @param deletedDocuments those that are deleted, softly or not, and still take space
 * @param fields in order of name
 */
public record IndexSummary(
    String luceneVersion, int segments, int documents, int deletedDocuments, List<Field> fields) {

  /**
   * One field.
   *
   * @param features such as {@code terms}, {@code positions}, {@code points} and {@code sorted doc
   *     values}. Lucene does not record whether a field is stored, so {@code stored} is listed only
   *     for a field that has nothing else
   * @param indexed whether it has terms of its own
   * @param segments the number of segments that have the field
   */
  public record Field(
      String name, List<String> features, boolean indexed, int segments, List<Sidecar> sidecars) {}

  /**
   * One section of a field's side-cars, in one version of its layout.
   *
   * @param segments the number of segments that have it; the others build it in memory, as do these
   *     if no {@link Section#reads} that version
   */
  public record Sidecar(String section, int version, int segments, long bytes) {
    private Sidecar plus(Sidecar other) {
      return new Sidecar(section, version, segments + other.segments, bytes + other.bytes);
    }
  }

  static IndexSummary of(SegmentInfos commit, List<SegmentReader> segments, int liveDocuments)
      throws IOException {
    Set<String> names = new TreeSet<>();
    segments.forEach(segment -> segment.getFieldInfos().forEach(info -> names.add(info.name)));
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      fields.add(field(name, segments));
    }
    return new IndexSummary(
        commit.getCommitLuceneVersion().toString(),
        segments.size(),
        liveDocuments,
        commit.totalMaxDoc() - liveDocuments,
        List.copyOf(fields));
  }

  private static Field field(String name, List<SegmentReader> segments) throws IOException {
    Set<String> features = new LinkedHashSet<>();
    Map<List<Object>, Sidecar> sidecars = new HashMap<>();
    boolean indexed = false;
    int present = 0;
    for (SegmentReader segment : segments) {
      FieldInfo info = segment.getFieldInfos().fieldInfo(name);
      if (info == null) {
        continue;
      }
      present++;
      features.addAll(featuresOf(info));
      indexed |= info.getIndexOptions() != IndexOptions.NONE;
      if (segment.terms(name) instanceof SidecarTerms terms) {
        SidecarTerms.sectionsOf(terms)
            .forEach(
                (section, stored) ->
                    sidecars.merge(
                        List.of(section, stored.version()),
                        new Sidecar(section, stored.version(), 1, stored.bytes()),
                        Sidecar::plus));
      }
    }
    return new Field(
        name,
        features.isEmpty() ? List.of("stored") : List.copyOf(features),
        indexed,
        present,
        sidecars.values().stream()
            .sorted(Comparator.comparing(Sidecar::section).thenComparingInt(Sidecar::version))
            .toList());
  }

  private static List<String> featuresOf(FieldInfo info) {
    List<String> features = new ArrayList<>();
    if (info.getIndexOptions() != IndexOptions.NONE) {
      features.add("terms");
    }
    if (info.getIndexOptions().compareTo(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS) >= 0) {
      features.add("positions");
    }
    if (info.getDocValuesType() != DocValuesType.NONE) {
      String kind = info.getDocValuesType().name().toLowerCase(Locale.ROOT).replace('_', ' ');
      features.add(kind + " doc values");
    }
    if (info.getPointDimensionCount() > 0) {
      features.add("points");
    }
    if (info.getVectorDimension() > 0) {
      features.add("vectors");
    }
    if (info.isSoftDeletesField()) {
      features.add("soft deletes");
    }
    if (info.isParentField()) {
      features.add("parent");
    }
    return features;
  }
}
