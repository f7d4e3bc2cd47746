package io.nearmiss.cli.sources;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** A kind of difference between values that costs nothing. */
public enum Ignored {
  /** Letter case. */
  CASE {
    @Override
    String removeFrom(String value) {
      // Upper case first makes ß into ss and either sigma into one.
      StringBuilder lower = new StringBuilder(value.length());
      value
          .toUpperCase(Locale.ROOT)
          .codePoints()
          .forEach(c -> lower.appendCodePoint(Character.toLowerCase(c)));
      return lower.toString();
    }
  },

  /**
   * Accents and optional vowel points, but not the marks that Indic scripts and Thai spell with.
   */
  ACCENTS {
    private final Pattern accent =
        Pattern.compile(
            "[\\p{Mn}&&[\\u0300-\\u036F\\u0591-\\u05C7\\u064B-\\u065F\\u1DC0-\\u1DFF]]");

    @Override
    String removeFrom(String value) {
      char[] bare =
          accent
              .matcher(Normalizer.normalize(value, Normalizer.Form.NFD))
              .replaceAll("")
              .toCharArray();
      // Unicode has no decomposition for letters such as ø and ł.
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
  },

  /** Punctuation, and the spaces that it leaves side by side or at either end. */
  PUNCTUATION {
    private final Pattern punctuation = Pattern.compile("\\p{P}+");
    private final Pattern spaces = Pattern.compile("[\\s\\p{Z}]+");

    @Override
    String removeFrom(String value) {
      return spaces.matcher(punctuation.matcher(value).replaceAll("")).replaceAll(" ").strip();
    }
  };

  abstract String removeFrom(String value);

  /** The option that asks for this. */
  public String option() {
    return "--ignore-" + name().toLowerCase(Locale.ROOT);
  }
}
