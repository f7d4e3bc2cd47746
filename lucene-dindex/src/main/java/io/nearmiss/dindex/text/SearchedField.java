package io.nearmiss.dindex.text;

import org.jspecify.annotations.Nullable;

/**
 * A field that a text query searches.
 *
 * @param companion the unstemmed field that its typos come from, if it has one
 */
record SearchedField(String name, float boost, @Nullable String companion) {
  @Override
  public String toString() {
    return name + (boost == 1 ? "" : "^" + boost);
  }
}
