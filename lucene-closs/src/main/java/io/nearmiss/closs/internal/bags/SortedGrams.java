package io.nearmiss.closs.internal.bags;

import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.InPlaceMergeSorter;

/**
 * A bag of q-grams, as the padded text and the starts of its grams in sorted order. Two bags then
 * overlap by a merge. {@code QGramBag} is its public face.
 *
 * @lucene.internal
 */
public final class SortedGrams {
  /** The largest q. */
  public static final int MAX_GRAM_SIZE = 32;

  /** Bigrams. */
  public static final int DEFAULT_GRAM_SIZE = 2;

  /** The symbol before a text, which is no code point. */
  public static final int START = Character.MAX_CODE_POINT + 1;

  /** The symbol after a text. */
  public static final int END = Character.MAX_CODE_POINT + 2;

  private static final int BYTES_PER_SYMBOL = 3;

  private final int q;
  private final int[] symbols;

  /** Where each gram starts, ordered by gram, so that equal grams are adjacent. */
  private final int[] starts;

  /** The bag of a text, for a q from 1 to {@link #MAX_GRAM_SIZE}. */
  public SortedGrams(CharSequence text, int q) {
    this.q = checkGramSize(q);
    symbols = padded(text, q);
    starts = new int[symbols.length - q + 1];
    Arrays.setAll(starts, i -> i);
    new InPlaceMergeSorter() {
      @Override
      protected int compare(int i, int j) {
        return compareGrams(i, SortedGrams.this, j);
      }

      @Override
      protected void swap(int i, int j) {
        int held = starts[i];
        starts[i] = starts[j];
        starts[j] = held;
      }
    }.sort(0, starts.length);
  }

  /**
   * Returns q.
   *
   * @throws IllegalArgumentException unless it is from 1 to {@link #MAX_GRAM_SIZE}
   */
  public static int checkGramSize(int q) {
    if (q < 1 || q > MAX_GRAM_SIZE) {
      throw new IllegalArgumentException(
          "the gram size q must be from 1 to " + MAX_GRAM_SIZE + ", not " + q);
    }
    return q;
  }

  /** Returns the least overlap that a search asks for, or refuses one below 1. */
  public static int checkOverlap(int leastOverlap) {
    if (leastOverlap < 1) {
      throw new IllegalArgumentException("the overlap must be at least 1, not " + leastOverlap);
    }
    return leastOverlap;
  }

  /** A text's code points, with q - 1 symbols of padding at each end. */
  public static int[] padded(CharSequence text, int q) {
    int[] symbols = new int[Character.codePointCount(text, 0, text.length()) + 2 * (q - 1)];
    Arrays.fill(symbols, 0, q - 1, START);
    int size = q - 1;
    for (int at = 0; at < text.length(); at += Character.charCount(symbols[size++])) {
      symbols[size] = Character.codePointAt(text, at);
    }
    Arrays.fill(symbols, size, symbols.length, END);
    return symbols;
  }

  /** The number of grams: the text's length plus q - 1. */
  public int size() {
    return starts.length;
  }

  /** The number of grams shared with a bag of the same q. One that both hold twice counts twice. */
  public int overlap(SortedGrams other) {
    if (other.q != q) {
      throw new IllegalArgumentException("cannot compare bags of q = " + q + " and " + other.q);
    }
    int shared = 0;
    for (int mine = 0, theirs = 0; mine < size() && theirs < other.size(); ) {
      int order = compareGrams(mine, other, theirs);
      shared += order == 0 ? 1 : 0;
      mine += order <= 0 ? 1 : 0;
      theirs += order >= 0 ? 1 : 0;
    }
    return shared;
  }

  /**
   * Shows each gram as bytes that end in how often it has occurred before. That makes the bag a
   * set, and overlap a plain intersection. The bytes are reused between calls.
   */
  public void forEachKey(Consumer<BytesRef> action) {
    BytesRef key = new BytesRef(new byte[(q + 1) * BYTES_PER_SYMBOL]);
    int repeats = 0;
    for (int i = 0; i < size(); i++) {
      repeats = i > 0 && compareGrams(i - 1, this, i) == 0 ? repeats + 1 : 0;
      for (int j = 0; j <= q; j++) {
        int symbol = j < q ? symbols[starts[i] + j] : repeats;
        key.bytes[j * BYTES_PER_SYMBOL] = (byte) (symbol >>> 16);
        key.bytes[j * BYTES_PER_SYMBOL + 1] = (byte) (symbol >>> 8);
        key.bytes[j * BYTES_PER_SYMBOL + 2] = (byte) symbol;
      }
      action.accept(key);
    }
  }

  private int compareGrams(int mine, SortedGrams other, int theirs) {
    int order = 0;
    for (int i = 0; i < q && order == 0; i++) {
      order = symbols[starts[mine] + i] - other.symbols[other.starts[theirs] + i];
    }
    return order;
  }
}
