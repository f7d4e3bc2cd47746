package io.nearmiss.dindex.text.internal.reading;

import org.jspecify.annotations.Nullable;

/**
 * A field that a text query searches.
 *
 * @param companion the unstemmed field that its typos come from, if it has one
 * @lucene.internal
 */
public record SearchedField(String name, float boost, @Nullable String companion) {
  /** The field whose terms are compared with the typed words. */
  String source() {
    return companion == null ? name : companion;
  }

  @Override
  public String toString() {
    return name + (boost == 1 ? "" : "^" + boost);
  }
}
