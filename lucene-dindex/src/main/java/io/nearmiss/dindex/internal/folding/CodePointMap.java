package io.nearmiss.dindex.internal.folding;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Replaces each code point of a text by a rule that is slow, and so is asked once for each. */
final class CodePointMap {
  private final IntFunction<String> rule;

  // Threads may race to fill an entry. They write equal strings, which are safe to share.
  private final @Nullable String[] known = new String[Character.MIN_SUPPLEMENTARY_CODE_POINT];

  CodePointMap(IntFunction<String> rule) {
    this.rule = rule;
  }

  String apply(String text) {
    StringBuilder mapped = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      mapped.append(replacement(codePoint));
      at += Character.charCount(codePoint);
    }
    return mapped.toString();
  }

  private String replacement(int codePoint) {
    if (codePoint >= known.length) {
      return rule.apply(codePoint);
    }
    String replacement = known[codePoint];
    if (replacement == null) {
      replacement = rule.apply(codePoint);
      known[codePoint] = replacement;
    }
    return replacement;
  }
}
