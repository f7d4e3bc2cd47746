package io.nearmiss.closs;

import io.nearmiss.closs.internal.terms.ValueForms;
import java.util.Collection;
import java.util.function.ToLongFunction;

/** How the guarded method picks a cluster's canonical value, for callers that group values too. */
public final class Spelling {
  private Spelling() {}

  /**
   * A value with single plain spaces between its words and none around them, and without stray
   * invisible characters such as a zero-width space or a soft hyphen.
   */
  public static String tidy(String value) {
    return ValueForms.tidy(value);
  }

  /**
   * The best of some spellings of one thing: the most frequent form apart from case and stray
   * spaces, in its most frequent case, which on a tie is a mixed one.
   */
  public static String best(Collection<String> spellings, ToLongFunction<String> counts) {
    return ValueForms.best(spellings, counts);
  }
}
