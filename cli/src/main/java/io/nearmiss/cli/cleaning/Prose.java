package io.nearmiss.cli.cleaning;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells a text's prose from its links, mail addresses, paths and identifiers, which stop working
 * when a word in them is corrected. It judges each stretch between two spaces by its ASCII signs.
 * Where that leaves doubt, as in {@code and/or}, the stretch is not prose.
 */
final class Prose {
  /** A path runs on over spaces if a word soon after has a separator: C:\My Old Files\a.txt. */
  private static final String PATH_WITH_SPACES =
      "[\"'(]?(?:[A-Za-z]:[\\\\/]|\\\\\\\\|[.~]{0,2}/)\\S++"
          + "(?:(?: [^\\s\\\\/]++){0,3} [^\\s\\\\/:]++[\\\\/]\\S*+){1,20}";

  private static final String QUOTED_PATH = "\"(?:[A-Za-z]:|[.~]{0,2})[\\\\/][^\"\\n]{0,255}+\"";
  private static final String CODE_SPAN = "`[^`\\n]{1,255}+`";

  /** Only the group {@code words} may be prose. */
  private static final Pattern STRETCH =
      Pattern.compile(
          String.join("|", CODE_SPAN, QUOTED_PATH, PATH_WITH_SPACES, "(?<words>\\S++)"));

  private static final String OPENING = "([\"'*";
  private static final String CLOSING = ")]\"'*.,;:!?";

  /** What prose does not have, once the punctuation around it is gone. */
  private static final Pattern TECHNICAL =
      Pattern.compile(
          String.join(
              "|",
              "[0-9#$%&*+/:<=>?@\\[\\\\\\]^_`{|}~(]",
              "(?<!\\.)\\.(?!\\.)", // shop.example, but no ellipsis
              "^-", // --option
              "\\p{Ll}\\p{Ll}\\p{Lu}")); // camelCase, but not McDonald or iPhone

  private Prose() {}

  /** The text with each stretch of prose edited, and all else as it is. */
  static String edit(String text, UnaryOperator<String> editor) {
    StringBuilder edited = new StringBuilder(text.length());
    int end = 0;
    for (Matcher stretches = STRETCH.matcher(text); stretches.find(); ) {
      String words = stretches.group("words");
      if (words != null && isProse(words)) {
        edited.append(text, end, stretches.start()).append(editor.apply(words));
        end = stretches.end();
      }
    }
    return edited.append(text, end, text.length()).toString();
  }

  private static boolean isProse(String stretch) {
    int start = 0;
    int end = stretch.length();
    while (start < end && OPENING.indexOf(stretch.charAt(start)) >= 0) {
      start++;
    }
    while (start < end && CLOSING.indexOf(stretch.charAt(end - 1)) >= 0) {
      end--;
    }
    return !TECHNICAL.matcher(stretch.substring(start, end)).find();
  }
}
