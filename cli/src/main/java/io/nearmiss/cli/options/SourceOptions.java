package io.nearmiss.cli.options;

import io.nearmiss.cli.files.FileType;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.sources.FileIndexer;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command whose SOURCE is an index or a file. */
public final class SourceOptions {
  public static final String DESCRIPTION = "A Lucene index, or a file. " + FileOptions.DESCRIPTION;

  @Option(
      names = "--field",
      paramLabel = "F",
      description = "The field of an index, if it has several.")
  @Nullable String field;

  @Option(
      names = "--stored",
      description = "Use the field's whole stored values instead of its indexed terms.")
  boolean stored;

  @Mixin public FileOptions files = new FileOptions();

  public static boolean isIndex(String path) {
    return !path.equals(Input.STANDARD_INPUT) && Files.isDirectory(Path.of(path));
  }

  /**
   * Opens an index, or reads a file into one.
   *
   * @param sections the structures to build for a file
   * @param storesRows whether a file's other columns are needed
   */
  public Source open(String path, List<Section<?>> sections, boolean storesRows, Shell shell)
      throws IOException {
    FileIndexer indexer = new FileIndexer(files.rules(), sections, storesRows);
    return open(path, columnOf(path, null, false), indexer, shell);
  }

  /** Opens an index, or reads a file into one, at a field or column that the caller has chosen. */
  public Source open(String path, @Nullable String column, FileIndexer indexer, Shell shell)
      throws IOException {
    if (isIndex(path)) {
      return openIndex(path, column);
    }

    try (RowFile file = files.open(path, column, shell)) {
      return read(file, indexer, shell);
    }
  }

  public Source openIndex(String path, @Nullable String wanted) throws IOException {
    letCacheUseTheHeap();
    Source source =
        Source.ofIndex(path, ExistingIndex.open(Path.of(path)), wanted, stored, files.counts);
    List<String> unmet = new ArrayList<>(files.rules().options());
    unmet.removeAll(source.rules().options());
    if (!unmet.isEmpty()) {
      source.close();
      String options = String.join(" ", unmet);
      throw new IllegalArgumentException(
          "%s was indexed without %s; leave that out, or make an index with nearmiss index %s"
              .formatted(path, options, options));
    }
    return source;
  }

  /**
   * The field or column to read from a source.
   *
   * @param own the name that was given for this source alone, which wins
   * @param besideTable whether the command's other file is a table that takes {@code --column}, in
   *     which case the option is not meant for an index or a plain list
   */
  public @Nullable String columnOf(String path, @Nullable String own, boolean besideTable) {
    if (own != null) {
      return own;
    }
    boolean table = !isIndex(path) && (files.type != null || FileType.of(path) != FileType.LINES);
    if (table) {
      return files.column == null ? field : files.column;
    }
    String column = besideTable ? null : files.column;
    return isIndex(path) && field != null ? field : column;
  }

  /** The cache's defaults are for a server that has other work. This process has none. */
  public static void letCacheUseTheHeap() {
    SidecarCache.shared().setExecutor(Runnable::run);
    if (System.getProperty("nearmiss.cacheBytes") == null) {
      SidecarCache.setBudget(Runtime.getRuntime().maxMemory() / 2);
    }
  }

  public static Source read(RowFile file, FileIndexer indexer, Shell shell) throws IOException {
    try (ProgressLine progress = shell.progress("Reading rows")) {
      return Source.ofFile(file, indexer, progress);
    }
  }
}
