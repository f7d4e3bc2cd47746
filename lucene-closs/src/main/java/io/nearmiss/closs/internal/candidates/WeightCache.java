package io.nearmiss.closs.internal.candidates;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Remembers the weights of recent features, since finding one takes a look-up in every part. It
 * starts small, as most searchers serve one query, and grows with use up to 8 MB. Thread-safe: a
 * race can only lose an entry.
 */
final class WeightCache {
  /** What {@link #get} returns for a key that it lacks. Every weight is greater. */
  static final float MISSING = 0;

  private static final int FIRST_PLACES = 1 << 10;
  private static final int MAX_PLACES = 1 << 20;

  /** A key may take any of so many neighbouring places. */
  private static final int WAYS = 4;

  /** High 32 bits: the key. Low 32: the weight. */
  private volatile AtomicLongArray places = new AtomicLongArray(FIRST_PLACES);

  private int puts;

  float get(int key) {
    AtomicLongArray table = places;
    for (int place = firstPlace(key, table), way = 0; way < WAYS; way++) {
      long entry = table.getOpaque(place + way);
      if ((int) (entry >>> Integer.SIZE) == key) {
        return Float.intBitsToFloat((int) entry);
      }
    }
    return MISSING;
  }

  void put(int key, float weight) {
    AtomicLongArray table = places;
    if (++puts > table.length() / 2 && table.length() < MAX_PLACES) {
      AtomicLongArray larger = new AtomicLongArray(table.length() * 2);
      for (int place = 0; place < table.length(); place++) {
        insert(table.getOpaque(place), larger);
      }
      table = larger;
      places = larger;
    }
    insert((long) key << Integer.SIZE | Float.floatToIntBits(weight), table);
  }

  /** Takes the first place, and moves the older entries on until one fills a free place. */
  private static void insert(long entry, AtomicLongArray table) {
    int place = firstPlace((int) (entry >>> Integer.SIZE), table);
    long moved = entry;
    for (int way = 0; way < WAYS && moved != 0; way++) {
      long older = table.getOpaque(place + way);
      table.setOpaque(place + way, moved);
      moved = older;
    }
  }

  private static int firstPlace(int key, AtomicLongArray table) {
    // A key's two lowest bits, which tell its kind, fall out.
    return key & (table.length() - WAYS);
  }
}
