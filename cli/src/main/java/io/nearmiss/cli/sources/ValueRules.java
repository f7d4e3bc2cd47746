package io.nearmiss.cli.sources;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/**
 * How the text of a cell or a query becomes values, and a value the term that is compared.
 *
 * @param composes whether text is brought to NFC
 * @param tokens whether text is split into lower-case words
 */
public record ValueRules(boolean composes, boolean tokens, List<Ignored> ignored) {
  /** For terms that another program has indexed: a query is compared exactly as it is given. */
  static final ValueRules VERBATIM = new ValueRules(false, false, List.of());

  private static final String TOKENS = "--tokens";

  /** The rules that {@link #options} stands for. */
  static ValueRules parse(List<String> options) {
    List<Ignored> ignored = new ArrayList<>(List.of(Ignored.values()));
    ignored.removeIf(kind -> !options.contains(kind.option()));
    return new ValueRules(true, options.contains(TOKENS), List.copyOf(ignored));
  }

  /** The command-line options that ask for these rules. */
  public List<String> options() {
    List<String> options = new ArrayList<>(tokens ? List.of(TOKENS) : List.of());
    ignored.forEach(kind -> options.add(kind.option()));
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
    return !ignored.isEmpty();
  }

  /** A value without what is ignored. */
  public String term(String value) {
    String term = value;
    for (Ignored kind : ignored) {
      term = kind.removeFrom(term);
    }
    return folds() ? compose(term) : term;
  }

  static String compose(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
