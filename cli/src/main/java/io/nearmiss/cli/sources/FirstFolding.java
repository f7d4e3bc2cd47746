package io.nearmiss.cli.sources;

import io.nearmiss.dindex.Folding;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/**
 * The rules that made the terms of an index whose {@code nearmiss.file.version} is 1. A query finds
 * those terms only if it is folded the same way, so these rules are part of that format and never
 * change. Everything else uses {@link Folding}.
 */
final class FirstFolding {
  private static final Pattern ACCENT =
      Pattern.compile("[\\p{Mn}&&[\\u0300-\\u036F\\u0591-\\u05C7\\u064B-\\u065F\\u1DC0-\\u1DFF]]");
  private static final Pattern PUNCTUATION = Pattern.compile("\\p{P}+");
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

  private FirstFolding() {}

  /** A value without the kinds of difference that a folding ignores. */
  static String fold(String value, Folding ignored) {
    String term = ignored.ignoresCase() ? withoutCase(value) : value;
    term = ignored.ignoresAccents() ? withoutAccents(term) : term;
    term = ignored.ignoresPunctuation() ? withoutPunctuation(term) : term;
    return Normalizer.normalize(term, Normalizer.Form.NFC);
  }

  private static String withoutCase(String value) {
    StringBuilder lower = new StringBuilder(value.length());
    value
        .toUpperCase(Locale.ROOT)
        .codePoints()
        .forEach(c -> lower.appendCodePoint(Character.toLowerCase(c)));
    return lower.toString();
  }

  private static String withoutAccents(String value) {
    String decomposed = Normalizer.normalize(value, Normalizer.Form.NFD);
    char[] bare = ACCENT.matcher(decomposed).replaceAll("").toCharArray();
    char[] folded = new char[4 * bare.length];
    int length = 0;
    for (int i = 0; i < bare.length; i++) {
      if (Character.isLetter(bare[i])) {
        length = ASCIIFoldingFilter.foldToASCII(bare, i, folded, length, 1);
      } else {
        folded[length++] = bare[i];
      }
    }
    return new String(folded, 0, length);
  }

  private static String withoutPunctuation(String value) {
    return SPACES.matcher(PUNCTUATION.matcher(value).replaceAll("")).replaceAll(" ").strip();
  }
}
