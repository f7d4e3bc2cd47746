package io.nearmiss.closs;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** Why two values are, or might be, the same. */
public enum Kind {
  /** They differ only in spacing, letter case or invisible characters. */
  SPACING_OR_CASE,

  /** They differ only by sure typos. */
  TYPO,

  /** CLOSS or GPC found both inside one border. */
  OVERLAP,

  /** The user said so. */
  DECISION,

  /**
   * They differ only in punctuation. Suggested if that may carry meaning, or accents differ too.
   */
  PUNCTUATION,

  /** Suggested: the evidence for a typo falls a little short. */
  LIKELY_TYPO,

  /** Suggested: they are much alike, going by their rare words and grams. */
  SIMILAR,

  /** Suggested: they are much alike, and one is the other with words left out. */
  SHORTENED;

  /** The kinds of suggestion, which are only applied on request. */
  public static final Set<Kind> SUGGESTED =
      Collections.unmodifiableSet(EnumSet.of(PUNCTUATION, LIKELY_TYPO, SIMILAR, SHORTENED));

  /** The name in files and on the command line, such as {@code likely-typo}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The kind with a label, in any letter case. */
  public static Kind of(String label) {
    for (Kind kind : values()) {
      if (kind.label().equalsIgnoreCase(label)) {
        return kind;
      }
    }
    throw new IllegalArgumentException(
        "there is no kind \""
            + label
            + "\"; the kinds are "
            + String.join(", ", Arrays.stream(values()).map(Kind::label).toList()));
  }
}
