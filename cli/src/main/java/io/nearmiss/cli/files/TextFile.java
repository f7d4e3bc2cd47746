package io.nearmiss.cli.files;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Locale;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** A file's bytes as lines of bounded length, in an encoding that is strictly checked. */
public final class TextFile implements Closeable {

  // A decoder that throws does not say where. This one leaves half a surrogate pair in the line,
  // which no valid bytes decode to.
  private static final char UNDECODABLE = 0xDFFF;
  private static final int BUFFER = 1 << 16;

  private final String name;
  private final Charset encoding;
  private final String encodingOption;
  private final boolean byteOrderMark;
  private final Reader reader;
  private final char[] buffer = new char[BUFFER];
  private int position;
  private int limit;
  private long number;

  private TextFile(String name, BOMInputStream bytes, Encoding unmarked) throws IOException {
    this.name = name;
    byteOrderMark = bytes.hasBOM();
    encoding = byteOrderMark ? Charset.forName(bytes.getBOMCharsetName()) : unmarked.charset();
    encodingOption = unmarked.option();
    reader =
        new InputStreamReader(
            bytes,
            encoding
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE)));
  }

  /** Opens an input, and unpacks it if it is compressed with gzip. */
  public static TextFile open(Input input, Encoding encoding) throws IOException {
    return open(input, input.open(), encoding);
  }

  /** The same for a buffered stream of the input's bytes, which this closes. */
  static TextFile open(Input input, InputStream raw, Encoding encoding) throws IOException {
    try {
      var bytes =
          BOMInputStream.builder()
              .setInputStream(text(input, raw))
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8,
                  ByteOrderMark.UTF_16LE,
                  ByteOrderMark.UTF_16BE,
                  ByteOrderMark.UTF_32LE,
                  ByteOrderMark.UTF_32BE)
              .get();
      return new TextFile(input.name(), bytes, encoding);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(raw);
      throw e;
    }
  }

  /** Binary files that hold tables are refused for what they are, not for their encoding. */
  private static InputStream text(Input input, InputStream raw) throws IOException {
    String name = input.name();
    InputStream in =
        Signature.of(raw) == Signature.GZIP ? new BufferedInputStream(Gzip.unpack(name, raw)) : raw;
    boolean namedParquet = input.path().toLowerCase(Locale.ROOT).endsWith(".parquet");
    String problem =
        switch (namedParquet ? Signature.PARQUET : Signature.of(in)) {
          case NONE -> null;
          case GZIP -> "is compressed twice; unpack it";
          case ZIP -> "is a workbook or an archive, not text; unpack it, or save it as text";
          case COMPOUND_FILE ->
              "is an old .xls workbook, or has a password; save it as .xlsx without one, or as CSV";
          case PARQUET -> "is a Parquet file, which nearmiss does not read; export it as CSV";
        };
    if (problem != null) {
      throw new IllegalArgumentException(name + " " + problem);
    }
    return in;
  }

  /** The file as messages name it. */
  public String name() {
    return name;
  }

  /** The encoding in which the file is being read. */
  public Charset encoding() {
    return encoding;
  }

  /** Whether the file starts with a byte-order mark, which is not part of its first line. */
  public boolean hasByteOrderMark() {
    return byteOrderMark;
  }

  /** The exception for a mistake on a line. */
  public IllegalArgumentException mistake(long line, String problem) {
    return new IllegalArgumentException(name + ", line " + line + ": " + problem);
  }

  /** Reads the rest of the file, which must be no longer than a row may be. */
  public String readAll() throws IOException {
    StringBuilder all = new StringBuilder();
    for (Line line = next(); line != null; line = next()) {
      checkLength(all.append(line.text()).append('\n').length(), "the file");
    }
    return all.toString();
  }

  /** The next line, which LF, CRLF or CR ends, or null after the last. */
  @Nullable Line next() throws IOException {
    number++;
    if (!hasMore()) {
      return null;
    }
    String text = readToLineEnd();
    if (position == limit) {
      StringBuilder whole = new StringBuilder(text);
      while (position == limit && hasMore()) {
        checkLength(whole.append(readToLineEnd()).length(), "the line");
      }
      text = whole.toString();
    }
    checkIsText(text);
    return new Line(number, text, readEnding());
  }

  private String readToLineEnd() {
    int start = position;
    int end = start;
    while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
      end++;
    }
    position = end;
    return new String(buffer, start, end - start);
  }

  private String readEnding() throws IOException {
    if (position == limit) {
      return "";
    }
    if (buffer[position++] == '\n') {
      return "\n";
    }
    if (hasMore() && buffer[position] == '\n') {
      position++;
      return "\r\n";
    }
    return "\r";
  }

  private boolean hasMore() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, reader.read(buffer));
    }
    return position < limit;
  }

  private void checkLength(int characters, String what) {
    if (characters > Limits.ROW_CHARACTERS) {
      String most = Limits.describe(Limits.ROW_CHARACTERS, "characters");
      throw mistake(number, what + " is over " + most + "; break it up");
    }
  }

  private void checkIsText(String text) {
    for (int at = text.indexOf(UNDECODABLE); at >= 0; at = text.indexOf(UNDECODABLE, at + 1)) {
      if (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1))) {
        throw mistake(
            number,
            "bytes that are not valid "
                + encoding
                + "; save the file as UTF-8, or name its encoding, as in "
                + encodingOption
                + " windows-1252");
      }
    }
    if (text.indexOf(0) >= 0) {
      throw mistake(
          number,
          "a NUL character, which text does not have; remove it or, if the file is UTF-16,"
              + " pass "
              + encodingOption
              + " UTF-16LE or UTF-16BE");
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
