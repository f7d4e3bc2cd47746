package io.nearmiss.cli.options;

import io.nearmiss.cli.files.FileType;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.ReadOptions;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.Shell;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that say how to read a command's second file. The subclasses give them their names.
 *
 * <p>Two files seldom come from one program, so the second has its own encoding, type, sheet and
 * layout. Only {@code --column}, {@code --no-header} and {@code --no-quotes} speak of both.
 */
public abstract class SecondFileOptions {
  /** The options as they were given, with those that the files share taken from the first. */
  abstract ReadOptions given(FirstFileOptions first);

  /** Whether the file's type is known to have columns. */
  public final boolean isTable(String path, FirstFileOptions first) {
    return given(first).isTable(path);
  }

  /**
   * Opens the second file.
   *
   * @param column the column that was named for this file alone
   * @param firstPath if that is an index, the first file's encoding and sheet can only be meant for
   *     this one
   */
  public final RowFile open(
      String path, @Nullable String column, String firstPath, FileOptions first, Shell shell)
      throws IOException {
    ReadOptions options = readOptions(firstPath, first);
    Input input = Input.of(path, shell.in());
    return column == null && !isTable(path, first)
        ? RowFile.openListOrTable(input, options, first.column, null)
        : RowFile.open(input, options, column == null ? first.column : column, null);
  }

  /** How to read the second file, with {@code firstPath} as in {@link #open}. */
  public final ReadOptions readOptions(String firstPath, FirstFileOptions first) {
    ReadOptions options = given(first);
    return SourceOptions.isIndex(firstPath) ? options.orElse(first.readOptions()) : options;
  }

  private static boolean orElse(@Nullable Boolean own, boolean shared) {
    return own == null ? shared : own;
  }

  /** The options of the right side of a command that has two sides. */
  public static final class Right extends SecondFileOptions {
    @Option(
        names = "--right-encoding",
        paramLabel = "NAME",
        description = "The encoding of the right file. Default: UTF-8.")
    @Nullable String encoding;

    @Option(
        names = "--right-file-type",
        paramLabel = "TYPE",
        description = "As --file-type, for the right file.")
    @Nullable FileType type;

    @Option(
        names = "--right-sheet",
        paramLabel = "SHEET",
        description = "As --sheet, for the right file.")
    @Nullable String sheet;

    @Option(
        names = "--right-separator",
        paramLabel = "CHAR",
        description = "As --separator, for the right file.")
    @Nullable String separator;

    @Option(
        names = "--right-skip-lines",
        paramLabel = "N",
        description = "As --skip-lines, for the right file.")
    int skipLines;

    @Option(
        names = "--right-header",
        negatable = true,
        description = "Whether the right file has a row of names. Default: as the first file.")
    @Nullable Boolean header;

    @Option(
        names = "--right-quotes",
        negatable = true,
        description = "Whether the right file quotes its cells. Default: as the first file.")
    @Nullable Boolean quotes;

    @Override
    ReadOptions given(FirstFileOptions first) {
      return new ReadOptions(
          "--right-",
          encoding,
          type,
          sheet,
          separator,
          orElse(header, !first.noHeader),
          orElse(quotes, !first.noQuotes),
          skipLines,
          false);
    }
  }

  /** The options of a file of queries. */
  public static final class Query extends SecondFileOptions {
    @Option(
        names = "--query-encoding",
        paramLabel = "NAME",
        description = "The encoding of the queries' file. Default: UTF-8.")
    @Nullable String encoding;

    @Option(
        names = "--query-file-type",
        paramLabel = "TYPE",
        description = "As --file-type, for the queries' file.")
    @Nullable FileType type;

    @Option(
        names = "--query-sheet",
        paramLabel = "SHEET",
        description = "As --sheet, for the queries' file.")
    @Nullable String sheet;

    @Option(
        names = "--query-separator",
        paramLabel = "CHAR",
        description = "As --separator, for the queries' file.")
    @Nullable String separator;

    @Option(
        names = "--query-skip-lines",
        paramLabel = "N",
        description = "As --skip-lines, for the queries' file.")
    int skipLines;

    @Option(
        names = "--query-header",
        negatable = true,
        description = "Whether the queries' file has a row of names. Default: as the first file.")
    @Nullable Boolean header;

    @Option(
        names = "--query-quotes",
        negatable = true,
        description = "Whether the queries' file quotes its cells. Default: as the first file.")
    @Nullable Boolean quotes;

    @Override
    ReadOptions given(FirstFileOptions first) {
      return new ReadOptions(
          "--query-",
          encoding,
          type,
          sheet,
          separator,
          orElse(header, !first.noHeader),
          orElse(quotes, !first.noQuotes),
          skipLines,
          false);
    }
  }
}
