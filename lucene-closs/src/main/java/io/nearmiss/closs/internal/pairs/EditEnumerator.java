package io.nearmiss.closs.internal.pairs;

import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Tries edits of a text, and reports the rows of the words that result. Each edit changes one or
 * two letters of a draft and updates its hash, so it costs the same for any length.
 *
 * <p>A text is given by its start in an array. It is longer than the rows by the letters to drop.
 */
final class EditEnumerator {
  private final WordRows words;
  private final int[] draft;
  private long hash;

  EditEnumerator(WordRows words) {
    this.words = words;
    draft = new int[words.length];
  }

  /** Drops each letter in turn, and reports each word once. */
  void dropOne(int[] text, int start, IntConsumer found) {
    copy(text, start + 1);
    lookUp(found);
    for (int i = 0; i < draft.length; i++) {
      if (draft[i] != text[start + i]) {
        set(i, text[start + i]);
        lookUp(found);
      }
    }
  }

  /** Drops each two letters. May report a word several times. */
  void dropTwo(int[] text, int start, IntConsumer found) {
    int[] shorter = Arrays.copyOfRange(text, start + 1, start + draft.length + 2);
    for (int i = 0; i < shorter.length; i++) {
      dropOne(shorter, 0, found);
      shorter[i] = text[start + i];
    }
  }

  /** Swaps two neighbours, and reports each word once. */
  void swapOne(int[] text, int start, IntConsumer found) {
    copy(text, start);
    for (int i = 1; i < draft.length; i++) {
      lookUpExchanged(i - 1, i, found);
    }
  }

  /**
   * Tries all orders that two edits give: two letters exchanged, two swaps, or one letter moved.
   * May report a word several times, and nearer ones.
   */
  void reorder(int[] text, int start, IntConsumer found) {
    for (int i = 0; i + 1 < draft.length; i++) {
      copy(text, start);
      for (int j = i + 2; j < draft.length; j++) {
        lookUpExchanged(i, j, found);
      }
      exchange(i, i + 1);
      for (int j = i + 3; j < draft.length; j++) {
        lookUpExchanged(j - 1, j, found);
      }
      for (int j = i + 2; j < draft.length; j++) {
        exchange(j - 1, j);
        lookUp(found);
      }
      copy(text, start);
      for (int j = i; j >= 0; j--) {
        exchange(j, j + 1);
        lookUp(found);
      }
    }
  }

  private void lookUpExchanged(int i, int j, IntConsumer found) {
    if (draft[i] != draft[j]) {
      exchange(i, j);
      lookUp(found);
      exchange(i, j);
    }
  }

  private void lookUp(IntConsumer found) {
    int row = words.find(draft, hash);
    if (row != KeyChains.END) {
      found.accept(row);
    }
  }

  private void copy(int[] text, int start) {
    for (int i = 0; i < draft.length; i++) {
      set(i, text[start + i]);
    }
  }

  private void exchange(int i, int j) {
    int letter = draft[i];
    set(i, draft[j]);
    set(j, letter);
  }

  private void set(int position, int letter) {
    hash += WordRows.part(position, letter - draft[position]);
    draft[position] = letter;
  }
}
