package io.nearmiss.sidecar;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.jspecify.annotations.Nullable;

/**
 * Holds what is built in memory for segments that have no side-car, until they close. All of it
 * shares one budget of bytes, a tenth of the heap unless set here or by the system property {@code
 * nearmiss.cacheBytes}. Nothing is evicted: a segment that does not fit is searched through its
 * terms dictionary.
 */
public final class SidecarCache {
  private static final Object LOCK = new Object();
  private static final Map<IndexReader.CacheKey, Map<Object, Entry>> SEGMENTS = new HashMap<>();
  private static long budget =
      Long.getLong("nearmiss.cacheBytes", Runtime.getRuntime().maxMemory() / 10);
  private static long used;

  private SidecarCache() {}

  /** Sets the budget for later builds. Zero turns them off. */
  public static void setBudget(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("the cache's budget cannot be negative: " + bytes);
    }
    synchronized (LOCK) {
      budget = bytes;
    }
  }

  /** The most bytes that may be held. */
  public static long budget() {
    synchronized (LOCK) {
      return budget;
    }
  }

  /** The bytes held now, builds in progress included. */
  public static long bytesUsed() {
    synchronized (LOCK) {
      return used;
    }
  }

  /** Builds a value, reserving its bytes before it allocates them. */
  interface Builder<V> {
    /** Returns null as soon as a reservation is refused. */
    @Nullable V build(Reservation reservation) throws IOException;
  }

  /** A build's claim on the budget. */
  interface Reservation {
    /** Claims more bytes, and says whether there was room. */
    boolean grow(long bytes);
  }

  /**
   * A segment's value for a key, built on first use. Null while another thread builds it, and when
   * it does not fit.
   */
  static <V> @Nullable V get(
      IndexReader.CacheHelper segment, Object key, Class<V> type, Builder<V> builder)
      throws IOException {
    Entry entry;
    synchronized (LOCK) {
      entry = entriesOf(segment).computeIfAbsent(key, absent -> new Entry());
      // A failed build is repeated only once there is twice the room, so failures stay cheap.
      if (entry.value != null || entry.building || budget - used <= 2 * entry.tooLittleRoom) {
        return type.cast(entry.value);
      }
      entry.building = true;
    }
    V value = null;
    try {
      value = builder.build(entry);
      return value;
    } finally {
      entry.finish(value);
    }
  }

  private static Map<Object, Entry> entriesOf(IndexReader.CacheHelper segment) {
    Map<Object, Entry> entries = SEGMENTS.get(segment.getKey());
    if (entries == null) {
      segment.addClosedListener(SidecarCache::drop);
      entries = new HashMap<>();
      SEGMENTS.put(segment.getKey(), entries);
    }
    return entries;
  }

  private static void drop(IndexReader.CacheKey segment) {
    synchronized (LOCK) {
      Map<Object, Entry> entries = SEGMENTS.remove(segment);
      if (entries != null) {
        entries.values().forEach(Entry::drop);
      }
    }
  }

  private static final class Entry implements Reservation {
    private @Nullable Object value;
    private boolean building;
    private boolean dropped;
    private long bytes;
    private long tooLittleRoom;

    @Override
    public boolean grow(long more) {
      synchronized (LOCK) {
        if (dropped || more > budget - used) {
          tooLittleRoom = Math.max(0, budget - used + bytes);
          return false;
        }
        used += more;
        bytes += more;
        return true;
      }
    }

    void finish(@Nullable Object built) {
      synchronized (LOCK) {
        building = false;
        value = built;
        if (built == null) {
          release();
        }
      }
    }

    void drop() {
      dropped = true;
      release();
    }

    private void release() {
      used -= bytes;
      bytes = 0;
    }
  }
}
