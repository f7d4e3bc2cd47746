package io.nearmiss.cli.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file's lines, with a look-ahead. Lines that were peeked at are kept, since a pipe gives them
 * once.
 */
final class Lines {
  /** How many lines at the top of a file its layout is worked out from. */
  static final int SAMPLE_LINES = 1000;

  private static final int LOOK_AHEAD_CHARACTERS = 1 << 20;

  private final TextFile file;
  private final ReadOptions options;
  private final boolean readsOn;
  private final Deque<Line> ahead;

  private Lines(TextFile file, ReadOptions options, boolean readsOn, List<Line> ahead) {
    this.options = options;
    this.file = file;
    this.readsOn = readsOn;
    this.ahead = new ArrayDeque<>(ahead);
  }

  /**
   * The lines of a text file, or of the CSV that a workbook's sheet is read as.
   *
   * @param column a column that the file should have, which helps to pick the sheet
   */
  static Lines open(Input input, ReadOptions options, @Nullable String column) throws IOException {
    Encoding encoding = Encoding.of(options.option("encoding"), options.encoding());
    InputStream bytes = input.open();
    try {
      if (Signature.of(bytes) == Signature.ZIP) {
        InputStream csv = SheetAsCsv.open(Workbook.open(input, bytes), options, column);
        bytes.close();
        // Its byte-order mark overrides any encoding that was named.
        TextFile sheet = TextFile.open(input, new BufferedInputStream(csv), encoding);
        return new Lines(sheet, options.forSheet(), true, List.of());
      }
      TextFile text = TextFile.open(input, bytes, encoding);
      if (options.sheet() != null) {
        throw new IllegalArgumentException(
            input.name()
                + " is no workbook; leave out "
                + options.option("sheet")
                + (options.option("sheet").equals("--sheet")
                    ? ". A second file has its own option, such as --right-sheet"
                    : ""));
      }
      return new Lines(text, options, true, List.of());
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(bytes);
      throw e;
    }
  }

  TextFile file() {
    return file;
  }

  ReadOptions options() {
    return options;
  }

  @Nullable Line next() throws IOException {
    return ahead.isEmpty() && readsOn ? file.next() : ahead.poll();
  }

  /** Up to {@code most} of the lines to come; fewer if they are very long. */
  List<Line> peek(int most) throws IOException {
    List<Line> seen = new ArrayList<>();
    long characters = 0;
    while (seen.size() < most && characters < LOOK_AHEAD_CHARACTERS) {
      Line line = next();
      if (line == null) {
        break;
      }
      seen.add(line);
      characters += line.text().length();
    }
    for (int i = seen.size() - 1; i >= 0; i--) {
      ahead.push(seen.get(i));
    }
    return seen;
  }

  /** A copy of the first lines after those that the options skip. Reading it consumes nothing. */
  Lines sample() throws IOException {
    int skipped = options.skipLines();
    List<Line> top = peek((int) Math.min(Integer.MAX_VALUE, (long) skipped + SAMPLE_LINES));
    return new Lines(file, options, false, top.subList(Math.min(skipped, top.size()), top.size()));
  }
}
