package io.nearmiss.dindex;

import java.io.IOException;
import java.io.LineNumberReader;
import java.io.Reader;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text form of {@link EditCosts}. */
final class CostsFile {
  private static final int VERSION = 1;
  private static final int MAX_LINE = 1000;

  // A spreadsheet separates cells with commas or semicolons, may quote them, and pads short rows.
  private static final String GAP = "(?:\\h*[,;:=]\\h*|\\h+)";
  private static final String END = "[\\h,;\"]*(?:#.*)?";
  private static final String CHARACTER = GAP + cell("U\\+\\p{XDigit}{4,6}|\\H");
  private static final String NUMBER = GAP + cell("-?\\d{1,9}");
  private static final Pattern NOTHING = Pattern.compile(END);
  private static final Pattern OPERATION =
      Pattern.compile("(?i)\\h*" + cell("version|insert|delete|substitute|swap") + NUMBER + END);
  private static final Pattern PAIR =
      Pattern.compile("(?i)\\h*" + cell("pair|replace") + CHARACTER + CHARACTER + NUMBER + END);

  private CostsFile() {}

  private static String cell(String content) {
    return "\"?(" + content + ")\"?";
  }

  static EditCosts parse(Reader file) throws IOException {
    EditCosts.Builder costs = EditCosts.builder();
    LineNumberReader lines = new LineNumberReader(file);
    StringBuilder line = new StringBuilder();
    // Not readLine, which would hold a line of any length. Every kind of line end comes as \n.
    for (int next = 0; next >= 0; line.setLength(0)) {
      int number = lines.getLineNumber() + 1;
      try {
        while ((next = lines.read()) >= 0 && next != '\n') {
          if (line.append((char) next).length() > MAX_LINE) {
            throw new IllegalArgumentException("longer than " + MAX_LINE + " characters");
          }
        }
        apply(
            Normalizer.normalize(line.toString().replace("\uFEFF", ""), Normalizer.Form.NFC),
            costs);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("line " + number + ": " + e.getMessage(), e);
      }
    }
    return costs.build();
  }

  private static void apply(String line, EditCosts.Builder costs) {
    Matcher operation = OPERATION.matcher(line);
    Matcher pair = PAIR.matcher(line);
    if (operation.matches()) {
      int number = Integer.parseInt(operation.group(2));
      switch (operation.group(1).toLowerCase(Locale.ROOT)) {
        case "insert" -> costs.insert(number);
        case "delete" -> costs.delete(number);
        case "substitute" -> costs.substitute(number);
        case "swap" -> costs.swap(number);
        default -> checkVersion(number);
      }
    } else if (pair.matches()) {
      int first = codePoint(pair.group(2));
      int second = codePoint(pair.group(3));
      int cost = Integer.parseInt(pair.group(4));
      if (pair.group(1).equalsIgnoreCase("pair")) {
        costs.pair(first, second, cost);
      } else {
        costs.replace(first, second, cost);
      }
    } else if (!NOTHING.matcher(line).matches()) {
      throw new IllegalArgumentException(
          "expected insert, delete, substitute or swap and a whole number, or pair or replace, two"
              + " characters and a whole number, but found \""
              + line
              + "\"");
    }
  }

  private static void checkVersion(int version) {
    if (version != VERSION) {
      throw new IllegalArgumentException(
          "this nearmiss reads version " + VERSION + " of the costs file, not version " + version);
    }
  }

  private static int codePoint(String written) {
    return written.length() > 2
        ? Integer.parseInt(written.substring(2), 16)
        : written.codePointAt(0);
  }

  static String format(EditCosts costs) {
    StringBuilder file = new StringBuilder("version " + VERSION + "\n");
    file.append("insert ").append(costs.insert).append('\n');
    file.append("delete ").append(costs.delete).append('\n');
    file.append("substitute ").append(costs.substitute).append('\n');
    if (costs.swap > 0) {
      file.append("swap ").append(costs.swap).append('\n');
    }
    for (int i = 0; i < costs.pairs.length; i++) {
      file.append("replace ").append(written(EditCosts.from(costs.pairs[i])));
      file.append(' ').append(written(EditCosts.to(costs.pairs[i])));
      file.append(' ').append(costs.pairCosts[i]).append('\n');
    }
    return file.toString();
  }

  private static String written(int codePoint) {
    String text = Character.toString(codePoint);
    return Character.isLetterOrDigit(codePoint)
            && Normalizer.isNormalized(text, Normalizer.Form.NFC)
        ? text
        : String.format(Locale.ROOT, "U+%04X", codePoint);
  }
}
