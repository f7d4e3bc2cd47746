package io.nearmiss.closs.internal.guarded;

import io.nearmiss.closs.internal.terms.ValueForms;
import java.text.Normalizer;
import java.util.BitSet;

/**
 * What a value's caseless form without spaces no longer shows. Each set holds positions in that
 * form, so those of {@code New York} and {@code NewYork} can be compared: both have a break at 3.
 *
 * @param spaces where a space parts two letters or digits
 * @param breaks those, and where a capital follows a small letter
 * @param specialLetters where ı or ß stands, which lose their identity with their case
 * @param plainLetters where a small i or s stands
 */
record Layout(BitSet spaces, BitSet breaks, BitSet specialLetters, BitSet plainLetters) {
  static Layout of(String value) {
    Layout layout = new Layout(new BitSet(), new BitSet(), new BitSet(), new BitSet());
    int position = 0;
    int last = ' ';
    boolean spaced = false;
    for (int next :
        ValueForms.codePoints(Normalizer.normalize(ValueForms.tidy(value), Normalizer.Form.NFC))) {
      // ß takes two positions, and an invisible character none.
      int width =
          next < 0x80 ? 1 : ValueForms.length(ValueForms.caseless(Character.toString(next)));
      if (next == ' ') {
        spaced = true;
      } else if (width > 0) {
        boolean parted =
            spaced && Character.isLetterOrDigit(last) && Character.isLetterOrDigit(next);
        layout.spaces.set(position, parted);
        layout.breaks.set(
            position, parted || (Character.isLowerCase(last) && Character.isUpperCase(next)));
        layout.specialLetters.set(position, next == 'ı' || next == 'ß');
        layout.plainLetters.set(position, next == 'i' || next == 's');
        position += width;
        last = next;
        spaced = false;
      }
    }
    return layout;
  }

  /** {@code MASSE} may be {@code Maße} in capitals, but {@code Masse} is another word. */
  boolean hasSameSmallLetters(Layout other) {
    return !specialLetters.intersects(other.plainLetters)
        && !plainLetters.intersects(other.specialLetters);
  }
}
