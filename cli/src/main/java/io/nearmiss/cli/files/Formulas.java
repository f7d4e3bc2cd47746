package io.nearmiss.cli.files;

import java.util.regex.Pattern;

/** Keeps a spreadsheet that opens a CSV file from running text as a formula. */
public final class Formulas {
  /**
   * Text that could call a function or refer to another program: anything after =, or a call or a
   * link after + - or @. A phone number does not.
   */
  private static final Pattern LIKE_A_FORMULA =
      Pattern.compile(
          "\\s*+(?:[=＝].|[-+@＋－＠].*?(?:[\\p{L}.][\\d\\s]{0,9}\\(|[|!]))", Pattern.DOTALL);

  private Formulas() {}

  /** A text, after an apostrophe if it could be taken for a formula. */
  public static String keptAsText(String text) {
    return LIKE_A_FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
