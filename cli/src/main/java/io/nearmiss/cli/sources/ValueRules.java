package io.nearmiss.cli.sources;

import io.nearmiss.dindex.Folding;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/**
 * How the text of a cell or a query becomes values, and a value the term that is compared.
 *
 * @param composes whether text is brought to NFC
 * @param tokens whether text is split into lower-case words
 * @param folding the differences between values that cost nothing
 * @param firstFolding whether those are removed by {@link FirstFolding}, as an old index needs
 */
public record ValueRules(boolean composes, boolean tokens, Folding folding, boolean firstFolding) {
  /** For terms that another program has indexed: a query is compared exactly as it is given. */
  public static final ValueRules VERBATIM = new ValueRules(false, false, Folding.NONE, false);

  private static final String TOKENS = "--tokens";
  private static final String IGNORE_CASE = "--ignore-case";
  private static final String IGNORE_ACCENTS = "--ignore-accents";
  private static final String IGNORE_PUNCTUATION = "--ignore-punctuation";

  /** The rules for a file. */
  public static ValueRules of(boolean tokens, Folding folding) {
    return new ValueRules(true, tokens, folding, false);
  }

  /** The rules that {@link #options} stands for. */
  static ValueRules parse(List<String> options) {
    return of(
        options.contains(TOKENS),
        Folding.of(
            options.contains(IGNORE_CASE),
            options.contains(IGNORE_ACCENTS),
            options.contains(IGNORE_PUNCTUATION)));
  }

  /** These rules as an index of version 1 applied them. */
  ValueRules asInVersion1() {
    return new ValueRules(composes, tokens, folding, folds());
  }

  /** The command-line options that ask for these rules. */
  public List<String> options() {
    List<String> options = new ArrayList<>();
    if (tokens) {
      options.add(TOKENS);
    }
    if (folding.ignoresCase()) {
      options.add(IGNORE_CASE);
    }
    if (folding.ignoresAccents()) {
      options.add(IGNORE_ACCENTS);
    }
    if (folding.ignoresPunctuation()) {
      options.add(IGNORE_PUNCTUATION);
    }
    return options;
  }

  /** The values in a text, as results show them. */
  public List<String> values(String text) {
    return tokens ? Words.of(composed(text)) : List.of(composed(text));
  }

  /** A text in NFC, if these rules ask for that. */
  public String composed(String text) {
    return composes ? compose(text) : text;
  }

  /** Whether several values can have one term. */
  public boolean folds() {
    return !folding.equals(Folding.NONE);
  }

  /** A value without what is ignored. */
  public String term(String value) {
    return firstFolding ? FirstFolding.fold(value, folding) : folding.fold(value);
  }

  static String compose(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
