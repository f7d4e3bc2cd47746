package io.nearmiss.cli.sources;

import io.nearmiss.cli.files.Columns;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.WholeValues;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.values.FieldContent;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The values that a command works on.
 *
 * @param name the file or index, for messages
 * @param field the name to give the libraries
 * @param counts the numeric doc-values field that weighs documents, if one does
 * @param columns the stored fields, if the documents are the rows of a file
 * @param resource what closing the source closes
 */
public record Source(
    String name,
    DirectoryReader reader,
    String field,
    @Nullable String counts,
    ValueRules rules,
    @Nullable List<String> columns,
    Closeable resource)
    implements Closeable {

  /** A file's values, indexed in the heap. */
  public static Source ofFile(RowFile file, FileIndexer indexer, ProgressLine progress)
      throws IOException {
    DirectoryReader reader = DirectoryReader.open(indexer.inMemory(file, progress));
    String field = file.columnName(file.valueColumn());

    return new Source(
        file.file().name(),
        reader,
        field,
        file.countName(),
        indexer.rules(),
        file.columnNames(),
        reader);
  }

  /**
   * A field of an index, which this closes if it fails.
   *
   * @param wanted the field, needed if there are several
   * @param stored whether to use the field's whole stored values instead of its terms
   */
  public static Source ofIndex(
      String name,
      ExistingIndex index,
      @Nullable String wanted,
      boolean stored,
      @Nullable String counts)
      throws IOException {
    try {
      DirectoryReader reader = index.reader();
      FileOrigin origin = FileOrigin.read(reader.getIndexCommit().getUserData(), name);
      FieldInfos infos = FieldInfos.getMergedFieldInfos(reader);
      List<String> columns = origin == null ? null : origin.columns();
      String field;
      if (origin != null && (wanted == null || wanted.equals(origin.field()))) {
        field = origin.field();
      } else {
        field = wanted == null ? onlyField(name, infos) : findField(name, reader, columns, wanted);
      }
      ValueRules rules = ValueRules.VERBATIM;
      if (origin != null) {
        rules =
            field.equals(origin.field()) && !stored ? origin.rules() : ValueRules.parse(List.of());
      }
      String weights = origin == null ? null : origin.counts();
      if (counts != null && !counts.equals(weights)) {
        weights = findField(name, reader, columns, counts);
      }
      String searched = stored ? WholeValues.nameOf(field) : field;
      if (stored || SegmentTerms.isUnindexed(reader, field)) {
        requireText(reader, field, stored);
        reader = new WholeValues().with(field).wrap(reader);
      }
      return new Source(name, reader, searched, weights, rules, columns, index);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(index);
      throw e;
    }
  }

  private static void requireText(DirectoryReader reader, String field, boolean stored)
      throws IOException {
    FieldContent content = FieldContent.of(reader, field);
    if (stored && content != FieldContent.TEXT && reader.maxDoc() > 0) {
      throw new IllegalArgumentException(
          "field \"" + field + "\" has no stored text; leave out --stored to search its terms");
    }
    if (content == FieldContent.NOT_TEXT) {
      throw new IllegalArgumentException(
          "field \"%s\" cannot be searched: it has no indexed terms, stored text or sorted doc values"
              .formatted(field));
    }
  }

  /** Whether the documents are the rows of a file. */
  public boolean fromFile() {
    return columns != null;
  }

  /** The name of the field that a user means, in the index's own letter case. */
  public String findField(String wanted) {
    return findField(name, reader, columns, wanted);
  }

  /** Where the documents are the rows of a file, a column's number will do too. */
  private static String findField(
      String index, DirectoryReader reader, @Nullable List<String> columns, String wanted) {
    if (columns != null && Columns.isNumber(wanted)) {
      return columns.get(Columns.findColumn(columns, wanted, index));
    }
    List<String> names = columns != null && reader.maxDoc() == 0 ? columns : fieldNames(reader);
    return names.get(Columns.findField(names, wanted, index));
  }

  /** The names of a reader's fields. */
  public static List<String> fieldNames(DirectoryReader reader) {
    List<String> names = new ArrayList<>();
    FieldInfos.getMergedFieldInfos(reader).forEach(info -> names.add(info.name));
    return names;
  }

  private static String onlyField(String index, FieldInfos infos) {
    List<String> indexed = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (FieldInfo info : infos) {
      if (info.getIndexOptions() != IndexOptions.NONE) {
        indexed.add(info.name);
      } else if (info.getPointDimensionCount() == 0
          && info.getVectorDimension() == 0
          && !isNumeric(info)) {
        others.add(info.name);
      }
    }
    List<String> candidates = indexed.isEmpty() ? others : indexed;
    if (candidates.size() > 1) {
      indexed.addAll(others);
      throw new IllegalArgumentException(
          index + " has several fields; pick one with --field: " + Columns.list(indexed));
    }
    if (candidates.isEmpty() && infos.size() > 0) {
      throw new IllegalArgumentException(index + " has no field of text to search");
    }
    return candidates.isEmpty() ? RowFile.UNNAMED : candidates.get(0);
  }

  private static boolean isNumeric(FieldInfo info) {
    return info.getDocValuesType() == DocValuesType.NUMERIC
        || info.getDocValuesType() == DocValuesType.SORTED_NUMERIC;
  }

  /** A searcher of the field, whose counts are the documents' weights if they have any. */
  public TermSearcher searcher() throws IOException {
    TermSearcher searcher = new TermSearcher(reader, field);
    return counts == null ? searcher : searcher.withWeights(counts);
  }

  @Override
  public void close() throws IOException {
    resource.close();
  }
}
