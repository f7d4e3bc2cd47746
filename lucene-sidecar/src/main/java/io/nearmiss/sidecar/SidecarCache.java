package io.nearmiss.sidecar;

import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.FilterCodecReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.jspecify.annotations.Nullable;

/**
 * Holds what is built in memory for segments that have no side-car, until they close. All of it
 * shares one budget of bytes, a tenth of the heap unless set here or by the system property {@code
 * nearmiss.cacheBytes}. Nothing is evicted: a segment that does not fit is searched through its
 * terms dictionary.
 */
public final class SidecarCache {
  private static final int PAUSE_GROWTH = 100;

  // Finding a finished value takes no lock; the lock guards the accounts.
  private static final Object LOCK = new Object();
  private static final Map<IndexReader.CacheKey, Map<Object, Entry>> SEGMENTS =
      new ConcurrentHashMap<>();
  private static long budget =
      Long.getLong("nearmiss.cacheBytes", Runtime.getRuntime().maxMemory() / 10);
  private static long used;
  private static long workingBytes;
  private static int builds;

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

  /** The part of {@link #bytesUsed()} that is held for one reader's segments. */
  public static long bytesUsed(IndexReader reader) {
    Set<IndexReader.CacheKey> keys = new HashSet<>();
    for (LeafReaderContext leaf : reader.leaves()) {
      for (LeafReader layer = leaf.reader(); layer != null; layer = delegateOf(layer)) {
        IndexReader.CacheHelper core = layer.getCoreCacheHelper();
        if (core != null) {
          keys.add(core.getKey());
        }
      }
    }
    synchronized (LOCK) {
      return keys.stream()
          .flatMap(key -> SEGMENTS.getOrDefault(key, Map.of()).values().stream())
          .mapToLong(entry -> entry.bytes)
          .sum();
    }
  }

  /** The reader that a wrapper wraps, or null for any other. */
  static @Nullable LeafReader delegateOf(LeafReader reader) {
    return reader instanceof FilterLeafReader filter
        ? filter.getDelegate()
        : reader instanceof FilterCodecReader filter ? filter.getDelegate() : null;
  }

  /** The number of open segments that the cache knows of, whether or not they fitted. */
  public static int segmentCount() {
    return SEGMENTS.size();
  }

  /** Builds a value, reserving its bytes before it allocates them. */
  interface Builder<V> {
    /** Returns null as soon as a reservation is refused. */
    @Nullable V build(Reservation reservation) throws IOException;
  }

  /** A build's claim on the budget. */
  interface Reservation {
    /** Sets the claim, and says whether there was room. */
    boolean resize(long bytes);

    /**
     * Asks for heap that is needed only until the build ends. One build always gets it; more run
     * side by side only while they need less, together, than a second budget.
     */
    boolean borrow(long bytes);
  }

  /** A segment's value for a key, if it has been built. */
  static <V> @Nullable V peek(IndexReader.CacheHelper segment, Object key, Class<V> type) {
    Map<Object, Entry> entries = SEGMENTS.get(segment.getKey());
    Entry entry = entries == null ? null : entries.get(key);
    return entry == null ? null : type.cast(entry.value);
  }

  /**
   * Keeps a value that is too small to count against the budget, or returns the one kept before.
   */
  static <V> V remember(IndexReader.CacheHelper segment, Object key, Class<V> type, V value) {
    Entry entry = new Entry();
    entry.value = value;
    Entry earlier = entriesOf(segment).putIfAbsent(key, entry);
    return earlier == null ? value : type.cast(Objects.requireNonNull(earlier.value));
  }

  /**
   * A segment's value for a key, built on first use. Null while another thread builds it, and when
   * it does not fit.
   *
   * @param caller what may end the build. Once a time-out has ended one, callers with a time-out
   *     mostly get null instead
   */
  static <V> @Nullable V get(
      IndexReader.CacheHelper segment,
      Object key,
      Class<V> type,
      Deadline caller,
      Builder<V> builder)
      throws IOException {
    V value = peek(segment, key, type);
    if (value != null) {
      return value;
    }
    Entry entry = entriesOf(segment).computeIfAbsent(key, absent -> new Entry());
    boolean timed = caller.isTimed();
    if (!entry.start(timed)) {
      return type.cast(entry.value);
    }
    boolean timedOut = timed;
    try {
      value = builder.build(entry);
      timedOut = false;
      return value;
    } finally {
      entry.finish(value, timedOut);
    }
  }

  private static Map<Object, Entry> entriesOf(IndexReader.CacheHelper segment) {
    return SEGMENTS.computeIfAbsent(
        segment.getKey(),
        absent -> {
          segment.addClosedListener(SidecarCache::drop);
          return new ConcurrentHashMap<>();
        });
  }

  private static void drop(IndexReader.CacheKey segment) {
    Map<Object, Entry> entries = SEGMENTS.remove(segment);
    if (entries != null) {
      entries.values().forEach(Entry::drop);
    }
  }

  private static final class Entry implements Reservation {
    private volatile @Nullable Object value;
    private boolean building;
    private boolean dropped;
    private long bytes;
    private long borrowed;
    private long roomWorthATry = 1;
    private long timedCallersToRefuse;
    private long pause = 1;

    boolean start(boolean timed) {
      synchronized (LOCK) {
        if (value != null || building || budget - used < roomWorthATry) {
          return false;
        }
        if (timed && timedCallersToRefuse > 0) {
          timedCallersToRefuse--;
          return false;
        }
        building = true;
        builds++;
        return true;
      }
    }

    @Override
    public boolean resize(long wanted) {
      synchronized (LOCK) {
        long room = budget - used + bytes;
        if (dropped || (wanted > room && wanted > bytes)) {
          // Failures stay cheap if the next try waits for clearly more room. But room that another
          // build holds may be back in a moment.
          roomWorthATry = builds > 1 ? wanted : Math.max(wanted, room + room / 4);
          return false;
        }
        used += wanted - bytes;
        bytes = wanted;
        return true;
      }
    }

    @Override
    public boolean borrow(long wanted) {
      synchronized (LOCK) {
        if (workingBytes > 0 && wanted > budget - workingBytes) {
          return false;
        }
        workingBytes += wanted;
        borrowed += wanted;
        return true;
      }
    }

    void finish(@Nullable Object built, boolean timedOut) {
      synchronized (LOCK) {
        if (timedOut) {
          // Each try costs a query its answer, but the last one may just have been short of time.
          pause *= PAUSE_GROWTH;
          timedCallersToRefuse = pause;
        }
        building = false;
        builds--;
        workingBytes -= borrowed;
        borrowed = 0;
        value = built;
        if (built == null) {
          release();
        }
      }
    }

    void drop() {
      synchronized (LOCK) {
        dropped = true;
        release();
      }
    }

    private void release() {
      used -= bytes;
      bytes = 0;
    }
  }
}
