package io.nearmiss.cli;

import io.nearmiss.cli.files.FileType;
import io.nearmiss.cli.files.ReadOptions;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.sources.Ignored;
import io.nearmiss.cli.sources.ValueRules;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file, and what counts as a value in it. */
final class FileOptions {
  @Option(
      names = "--column",
      paramLabel = "COLUMN",
      description = "The values' column in a table: its name, or its number from 1.")
  @Nullable String column;

  @Option(
      names = "--counts",
      paramLabel = "COLUMN",
      description = "The column that says how often each row counts.")
  @Nullable String counts;

  @Option(names = "--no-header", description = "The table has no row of names.")
  boolean noHeader;

  @Option(names = "--tokens", description = "Split running text into lower-case words.")
  boolean tokens;

  @Option(names = "--ignore-case", description = "Compare values without their letter case.")
  boolean ignoreCase;

  @Option(names = "--ignore-accents", description = "Compare values without their accents.")
  boolean ignoreAccents;

  @Option(names = "--ignore-punctuation", description = "Compare values without their punctuation.")
  boolean ignorePunctuation;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The file's encoding, such as windows-1252. Default: UTF-8.")
  String encoding = "UTF-8";

  @Option(
      names = "--file-type",
      paramLabel = "TYPE",
      description = "lines, csv, tsv or jsonl. Default: by the file's extension.")
  @Nullable FileType type;

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      description = "What stands between cells: a character, or tab. Default: found from the file.")
  @Nullable String separator;

  @Option(names = "--no-quotes", description = "Quotes in a table are part of its values.")
  boolean noQuotes;

  @Option(
      names = "--skip-lines",
      paramLabel = "N",
      description = "Leave out the file's first N lines.")
  int skipLines;

  /** Opens a file at the column and the counts that the options name. */
  RowFile open(String path, Shell shell) throws IOException {
    return open(path, column, counts, shell);
  }

  /** Opens the command's first file. */
  RowFile open(String path, @Nullable String values, @Nullable String weights, Shell shell)
      throws IOException {
    if (skipLines < 0) {
      throw new IllegalArgumentException("--skip-lines cannot be negative: " + skipLines);
    }
    ReadOptions options =
        new ReadOptions(charset(), type, separatorCharacter(), !noHeader, !noQuotes, skipLines);
    return RowFile.open(path, options, values, weights, shell.in());
  }

  /**
   * Opens a further file. It may share {@code --column}, but not the options that describe the
   * first file's shape.
   */
  RowFile openFurther(String path, @Nullable String values, Shell shell) throws IOException {
    String wanted = sharesColumn(path, values) ? column : values;
    ReadOptions options = new ReadOptions(charset(), null, null, !noHeader, !noQuotes, 0);
    return RowFile.open(path, options, wanted, null, shell.in());
  }

  /** Whether {@code --column} is meant for a file that has this column named for it alone. */
  static boolean sharesColumn(@Nullable String path, @Nullable String own) {
    return path != null && own == null && FileType.of(path) != FileType.LINES;
  }

  ValueRules rules() {
    List<Ignored> ignored = new ArrayList<>();
    if (ignoreCase) {
      ignored.add(Ignored.CASE);
    }
    if (ignoreAccents) {
      ignored.add(Ignored.ACCENTS);
    }
    if (ignorePunctuation) {
      ignored.add(Ignored.PUNCTUATION);
    }
    return new ValueRules(true, tokens, ignored);
  }

  private Charset charset() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "there is no encoding \""
              + encoding
              + "\"; common ones are UTF-8, UTF-16LE and windows-1252",
          e);
    }
  }

  private @Nullable Character separatorCharacter() {
    if (separator == null) {
      return null;
    }
    String character = separator.equals("tab") || separator.equals("\\t") ? "\t" : separator;
    if (character.length() != 1 || "\"\r\n".contains(character)) {
      throw new IllegalArgumentException(
          "--separator takes one character other than a quote, or the word tab");
    }
    return character.charAt(0);
  }
}
