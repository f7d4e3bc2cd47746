package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.copy.SegmentEnricher.NewField;
import io.nearmiss.sidecar.internal.values.FieldContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.util.Version;

/** The reasons to refuse an {@link IndexCopy} before it starts. */
final class CopyChecks {
  private CopyChecks() {}

  static void target(ExistingIndex source, Path target) throws IOException {
    Path existing = target.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (existing.toRealPath().startsWith(source.path().toRealPath())) {
      throw new IllegalArgumentException(
          target + " is within the source index, which is only read; name a directory outside it");
    }
    NewIndex.checkTarget(target);
  }

  /** Lucene changes its formats in minor releases, and never in bug-fix releases. */
  static void sameFormat(ExistingIndex source) {
    Version writer = source.segmentInfos().getCommitLuceneVersion();
    Version running = Version.LATEST;
    if (!writer.onOrAfter(Version.fromBits(running.major, running.minor, 0))) {
      throw new IndexCopy.UpgradeNeededException(
          "%s was written by Lucene %s, and its copy would need Lucene %s.%s or later; if your application has that, ask for an upgrade"
              .formatted(source.path(), writer, running.major, running.minor));
    }
  }

  static void fields(ExistingIndex source, List<NewField> newFields, Set<String> withSections)
      throws IOException {
    Set<String> names = new TreeSet<>();
    Set<String> indexed = new HashSet<>();
    for (IndexSummary.Field field : source.describe().fields()) {
      names.add(field.name());
      if (field.indexed()) {
        indexed.add(field.name());
      }
    }
    for (NewField field : newFields) {
      requireField(source, names, field.from());
      if ((field.wholeValues() || !indexed.contains(field.from()))
          && FieldContent.of(source.reader(), field.from()) != FieldContent.TEXT) {
        throw new IllegalArgumentException(
            "field \"%s\" has no stored text or sorted doc values to make \"%s\" from"
                .formatted(field.from(), field.into()));
      }
      if (field.into().isEmpty() || !names.add(field.into())) {
        throw new IllegalArgumentException(
            "an added field needs a new name, and \"" + field.into() + "\" is not one");
      }
      indexed.add(field.into());
    }
    for (String field : withSections) {
      requireField(source, names, field);
      if (!indexed.contains(field)) {
        throw new IllegalArgumentException(
            "field \"%s\" is not indexed, so it cannot have a side-car; index its stored values under a new name"
                .formatted(field));
      }
    }
  }

  private static void requireField(ExistingIndex source, Set<String> names, String field) {
    if (!names.contains(field)) {
      throw new IllegalArgumentException(
          "%s has no field \"%s\"; its fields are %s"
              .formatted(source.path(), field, String.join(", ", names)));
    }
  }
}
