package io.nearmiss.cli.files;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds a column by the name or the number that a user gives it. */
public final class Columns {
  private static final Pattern SPACING = Pattern.compile("[\\s\\p{Z}_]+");
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");
  private static final int MOST_LISTED = 40;
  private static final int LONGEST_LISTED = 60;

  private Columns() {}

  /**
   * The position, from 0, of the column with a number from 1 or with a name.
   *
   * @param owner the file or index, for the message if there is no such column
   */
  public static int findColumn(List<String> names, String wanted, String owner) {
    int number = isNumber(wanted) ? Integer.parseInt(wanted) : 0;
    return number >= 1 && number <= names.size()
        ? number - 1
        : find(names, wanted, owner, "column");
  }

  /** The position of an index's field. Fields go by name alone. */
  public static int findField(List<String> names, String wanted, String owner) {
    return find(names, wanted, owner, "field");
  }

  /**
   * The position of a workbook's sheet. Sheets are often named by numbers, so a name comes first.
   */
  static int findSheet(List<String> names, String wanted, String owner) {
    int number = isNumber(wanted) && !names.contains(wanted) ? Integer.parseInt(wanted) : 0;
    return number >= 1 && number <= names.size() ? number - 1 : find(names, wanted, owner, "sheet");
  }

  private static int find(List<String> names, String wanted, String owner, String kind) {
    List<Integer> found = matching(names, wanted);
    if (found.size() == 1) {
      return found.get(0);
    }
    String amount = found.isEmpty() ? "no " + kind : "more than one " + kind;
    throw new IllegalArgumentException(
        "%s has %s \"%s\"; its %ss are %s".formatted(owner, amount, wanted, kind, list(names)));
  }

  /** Names as a message lists them. */
  public static String list(List<String> names) {
    List<String> shown = new ArrayList<>();
    for (String name : names.subList(0, Math.min(names.size(), MOST_LISTED))) {
      shown.add(name.length() > LONGEST_LISTED ? name.substring(0, LONGEST_LISTED) + "..." : name);
    }
    String more = names.size() > MOST_LISTED ? ", ..." : "";
    return names.isEmpty() ? "none" : String.join(", ", shown) + more;
  }

  /** Whether a column is given by its number. */
  public static boolean isNumber(String column) {
    return NUMBER.matcher(column).matches();
  }

  /** The positions of a name: exactly as given if it is there, else in any case and spacing. */
  static List<Integer> matching(List<String> names, String wanted) {
    boolean exact = names.contains(wanted);
    String key = exact ? wanted : key(wanted);
    return IntStream.range(0, names.size())
        .filter(i -> key.equals(exact ? names.get(i) : key(names.get(i))))
        .boxed()
        .toList();
  }

  /** A header's cells as names. A column with no name of its own goes by its number. */
  static List<String> headings(List<String> header) {
    return IntStream.range(0, header.size())
        .mapToObj(i -> header.get(i).isBlank() ? String.valueOf(i + 1) : nfc(header.get(i).strip()))
        .toList();
  }

  /** Makes headings distinct, by adding its position to each that repeats an earlier one. */
  static List<String> distinct(List<String> headings) {
    Set<String> names = new LinkedHashSet<>();
    for (String heading : headings) {
      String name = heading;
      while (!names.add(name)) {
        name += " (" + (names.size() + 1) + ")";
      }
    }
    return List.copyOf(names);
  }

  private static String key(String name) {
    return SPACING.matcher(nfc(name)).replaceAll("").toUpperCase(Locale.ROOT);
  }

  private static String nfc(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
