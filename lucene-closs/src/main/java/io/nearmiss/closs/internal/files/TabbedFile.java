package io.nearmiss.closs.internal.files;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The form that the cluster and decisions files share: a line that names the content and its
 * version, then rows of tab-separated cells. Empty lines and lines that start with # are skipped.
 *
 * @param content what the file holds, as its first line says
 * @param version the newest version that can be read, and the one that is written
 * @lucene.internal
 */
public record TabbedFile(String content, int version) {
  private static final Pattern HEADER =
      Pattern.compile("\\s*nearmiss\\s+(\\w+)\\s+(\\d{1,9})\\s*", Pattern.CASE_INSENSITIVE);
  private static final Pattern STRAY_SPACES = Pattern.compile("\\A +|(?<! ) ++\\z");

  /** The characters that are written as a backslash and the letter at their index below. */
  private static final String ESCAPED = "\\\t\n\r ";

  private static final String ESCAPES = "\\tnrs";

  /** Writes the first line. */
  public void writeHeader(Writer out) throws IOException {
    out.write(header() + "\n");
  }

  /** Writes a row of cells that are not empty. */
  public static void writeRow(Writer out, List<String> cells) throws IOException {
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      for (int at = 0; at < cell.length(); at++) {
        char next = cell.charAt(at);
        int escape = ESCAPED.indexOf(next);
        // A space needs it only at a cell's ends, where editors hide it or drop it.
        if (escape < 0 || (next == ' ' && at > 0 && at < cell.length() - 1)) {
          out.write(next);
        } else {
          out.append('\\').append(ESCAPES.charAt(escape));
        }
      }
      out.write(i + 1 < cells.size() ? '\t' : '\n');
    }
  }

  /** Shows each row with its line number, which is also put on any mistake that is thrown. */
  public void read(Reader in, ObjIntConsumer<List<String>> rows) throws IOException {
    BufferedReader lines = new BufferedReader(in);
    boolean started = false;
    int number = 1;
    for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
      String text = number == 1 && line.startsWith("\uFEFF") ? line.substring(1) : line;
      try {
        if (!text.isBlank() && !text.stripLeading().startsWith("#")) {
          if (started) {
            rows.accept(cells(text), number);
          } else {
            checkHeader(text);
            started = true;
          }
        }
      } catch (IllegalArgumentException e) {
        throw mistake(number, String.valueOf(e.getMessage()));
      }
    }
    if (!started) {
      throw mistake(1, "the file is empty; it must start with \"" + header() + "\"");
    }
  }

  private static IllegalArgumentException mistake(int line, String cause) {
    return new IllegalArgumentException("line " + line + ": " + cause);
  }

  private String header() {
    return "nearmiss " + content + " " + version;
  }

  private void checkHeader(String line) {
    Matcher found = HEADER.matcher(line);
    if (!found.matches()
        || !found.group(1).equalsIgnoreCase(content)
        || Integer.parseInt(found.group(2)) == 0) {
      throw new IllegalArgumentException(
          "this is not a " + content + " file, which starts with \"" + header() + "\"");
    }
    if (Integer.parseInt(found.group(2)) > version) {
      throw new IllegalArgumentException(
          "this %s file has version %s, and this nearmiss reads up to version %s; upgrade nearmiss"
              .formatted(content, found.group(2), version));
    }
  }

  private static List<String> cells(String line) {
    List<String> cells = new ArrayList<>();
    for (String cell : line.split("\t", -1)) {
      String text = STRAY_SPACES.matcher(cell).replaceAll("");
      if (!text.isEmpty()) {
        cells.add(unescape(text));
      }
    }
    return cells;
  }

  private static String unescape(String cell) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < cell.length(); at++) {
      char next = cell.charAt(at);
      if (next == '\\') {
        int escape = ++at < cell.length() ? ESCAPES.indexOf(cell.charAt(at)) : -1;
        if (escape < 0) {
          throw new IllegalArgumentException(
              "a backslash must be followed by t, n, r or s; write \\\\ for the backslash itself");
        }
        next = ESCAPED.charAt(escape);
      }
      text.append(next);
    }
    return text.toString();
  }
}
