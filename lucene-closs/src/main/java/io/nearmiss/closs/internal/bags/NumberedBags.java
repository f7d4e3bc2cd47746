package io.nearmiss.closs.internal.bags;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRefHash;

/**
 * Collects bags, numbering them and their grams in the order in which they come.
 *
 * @lucene.internal
 */
public final class NumberedBags {
  private final BytesRefHash keys = new BytesRefHash();
  private int[] grams = new int[0];
  private int[] starts = new int[1];
  private int bags;
  private int entries;

  public void add(SortedGrams bag) {
    grams = ArrayUtil.grow(grams, Math.addExact(entries, bag.size()));
    bag.forEachKey(
        key -> {
          int gram = keys.add(key);
          grams[entries++] = gram < 0 ? ~gram : gram;
        });
    starts = ArrayUtil.grow(starts, bags + 2);
    starts[++bags] = entries;
  }

  int size() {
    return bags;
  }

  /** The size of all bags together. */
  public int entries() {
    return entries;
  }

  /** The grams' keys, by number. */
  public BytesRefHash keys() {
    return keys;
  }

  int[] gramsOf(int bag) {
    return Arrays.copyOfRange(grams, starts[bag], starts[bag + 1]);
  }

  /** For each gram, the bags that hold it, in rising order. */
  public int[][] invert() {
    int[] unfilled = new int[keys.size()];
    for (int entry = 0; entry < entries; entry++) {
      unfilled[grams[entry]]++;
    }
    int[][] holders = new int[unfilled.length][];
    Arrays.setAll(holders, gram -> new int[unfilled[gram]]);
    for (int bag = bags - 1; bag >= 0; bag--) {
      for (int entry = starts[bag]; entry < starts[bag + 1]; entry++) {
        holders[grams[entry]][--unfilled[grams[entry]]] = bag;
      }
    }
    return holders;
  }
}
