package io.nearmiss.cli.matching;

import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.cli.sources.StoredCells;
import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchSearcher;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.WholeValues;
import io.nearmiss.sidecar.internal.values.FieldContent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The live documents of an index. */
public final class IndexSide implements MatchSide {
  private record NumberedRow(List<String> values, int document) {}

  private final Source source;
  private final int width;
  private final List<String> fields = new ArrayList<>();
  private final List<String> carriedNames = new ArrayList<>();
  private final DirectoryReader reader;
  private final StoredCells cells;

  /**
   * Opens an index.
   *
   * @param stored whether to use stored values even for fields whose terms are whole values
   */
  public IndexSide(String path, SideColumns columns, boolean stored) throws IOException {
    ExistingIndex index = ExistingIndex.open(Path.of(path));
    source = Source.ofIndex(path, index, columns.first(), false, null);
    width = columns.width();
    try {
      fields.add(ownName(source.field(), index.reader()));
      columns.afterFirst().forEach(field -> fields.add(source.findField(field)));
      columns.carried().forEach(field -> carriedNames.add(source.findField(field)));
      reader = withWholeValues(index.reader(), stored);
      cells = new StoredCells(source, carriedNames);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(source);
      throw e;
    }
  }

  /** A source names a field that is not indexed by its whole values. */
  private static String ownName(String searched, DirectoryReader plain) {
    return Source.fieldNames(plain).stream()
        .filter(field -> WholeValues.nameOf(field).equals(searched))
        .findFirst()
        .orElse(searched);
  }

  /**
   * Single words or folded terms are not the values, so a field that has them is read as stored.
   */
  private DirectoryReader withWholeValues(DirectoryReader plain, boolean stored)
      throws IOException {
    FieldInfos infos = FieldInfos.getMergedFieldInfos(plain);
    WholeValues whole = new WholeValues();
    for (int i = 0; i < fields.size(); i++) {
      String field = fields.get(i);
      FieldInfo info = infos.fieldInfo(field);
      if (info == null) {
        continue;
      }
      boolean folded = field.equals(source.field()) && source.rules().folds();
      if (!stored && !folded && info.getIndexOptions() == IndexOptions.DOCS) {
        continue;
      }
      if (FieldContent.of(plain, field) == FieldContent.TEXT) {
        whole = whole.with(field);
        fields.set(i, WholeValues.nameOf(field));
      } else if (stored || info.getIndexOptions() == IndexOptions.NONE) {
        throw new IllegalArgumentException(
            "field \"%s\" of %s has no stored text to match%s"
                .formatted(field, source.name(), stored ? "; leave out --stored" : ""));
      }
    }
    return whole.equals(new WholeValues()) ? plain : whole.wrap(plain);
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public List<String> carriedNames() {
    return carriedNames;
  }

  @Override
  public IOSupplier<@Nullable SideRow> rows() throws IOException {
    Queue<NumberedRow> rows = new ArrayDeque<>();
    MatchFields.of(fields).forEachRow(reader, (row, doc) -> rows.add(new NumberedRow(row, doc)));
    return () -> {
      NumberedRow row = rows.poll();
      return row == null ? null : new SideRow(row.values, carried(row.document));
    };
  }

  @Override
  public MatchSearcher searcher(
      int leftWidth, Function<List<String>, MatchFields> shape, ProgressLine progress)
      throws IOException {
    return new MatchSearcher(reader, shape.apply(fields));
  }

  @Override
  public List<? extends @Nullable Object> carried(int document) throws IOException {
    return carriedNames.isEmpty() ? List.of() : cells.of(document);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
