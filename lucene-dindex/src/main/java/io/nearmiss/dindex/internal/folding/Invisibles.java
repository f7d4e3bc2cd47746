package io.nearmiss.dindex.internal.folding;

import java.lang.Character.UnicodeBlock;

/**
 * Removes characters that take no room: Unicode's format characters and variation selectors.
 *
 * @lucene.internal
 */
public final class Invisibles {
  private Invisibles() {}

  /** The text without them. */
  public static String remove(String text) {
    StringBuilder visible = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      if (!isInvisible(codePoint)) {
        visible.appendCodePoint(codePoint);
      }
      at += Character.charCount(codePoint);
    }
    return visible.length() == text.length() ? text : visible.toString();
  }

  private static boolean isInvisible(int codePoint) {
    int type = Character.getType(codePoint);
    if (type != Character.NON_SPACING_MARK) {
      // Tags are what tells the flags of England, Scotland and Wales apart.
      return type == Character.FORMAT && !UnicodeBlock.TAGS.equals(UnicodeBlock.of(codePoint));
    }
    UnicodeBlock block = UnicodeBlock.of(codePoint);
    return UnicodeBlock.VARIATION_SELECTORS.equals(block)
        || UnicodeBlock.VARIATION_SELECTORS_SUPPLEMENT.equals(block);
  }
}
