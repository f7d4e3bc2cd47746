package io.nearmiss.sidecar.internal.cache;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.cache.CacheBudget.Entry;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexReader.CacheHelper;
import org.apache.lucene.index.IndexReader.CacheKey;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.jspecify.annotations.Nullable;

/**
 * What has been built for one segment, until it closes. A query is given nothing but a reader, so
 * segments are found by their core cache keys, in one table for the whole process.
 *
 * @lucene.internal
 */
public final class SegmentCache {
  /** Builds a value, reserving its bytes before it allocates them. */
  public interface Builder<V> {
    /** Returns null as soon as a reservation is refused. */
    @Nullable V build(Reservation reservation) throws IOException;
  }

  private static final Map<CacheKey, SegmentCache> SEGMENTS = new ConcurrentHashMap<>();

  private final Map<Object, Entry> entries = new ConcurrentHashMap<>();
  private volatile CacheBudget budget = CacheBudget.SHARED;

  private SegmentCache() {}

  /** Charges later builds for a reader's segments to a budget. */
  public static void assign(IndexReader reader, CacheBudget budget) {
    coresOf(reader).forEach(core -> of(core).budget = budget);
  }

  /** The bytes held for a reader's segments. */
  public static long bytesUsed(IndexReader reader) {
    return coresOf(reader).stream()
        .map(core -> SEGMENTS.get(core.getKey()))
        .filter(Objects::nonNull)
        .flatMap(segment -> segment.entries.values().stream())
        .mapToLong(Entry::bytes)
        .sum();
  }

  /** The number of open segments that are known. */
  public static int count() {
    return SEGMENTS.size();
  }

  /** A segment's value for a key, if it has been built. */
  public static <V> @Nullable V peek(CacheHelper core, Object key, Class<V> type) {
    SegmentCache segment = SEGMENTS.get(core.getKey());
    Entry entry = segment == null ? null : segment.entries.get(key);
    return entry == null ? null : type.cast(entry.value);
  }

  /** Keeps a value that is too small to count against a budget, or returns the one kept before. */
  public static <V> V remember(CacheHelper core, Object key, Class<V> type, V value) {
    SegmentCache segment = of(core);
    Entry entry = segment.budget.new Entry();
    entry.value = value;
    Entry earlier = segment.entries.putIfAbsent(key, entry);
    return earlier == null ? value : type.cast(Objects.requireNonNull(earlier.value));
  }

  /**
   * A segment's value for a key, built on first use. Null while another thread builds it, and when
   * it does not fit.
   *
   * @param caller what may end the build. Once a time-out has ended one, callers with a time-out
   *     mostly get null instead
   */
  public static <V> @Nullable V get(
      CacheHelper core, Object key, Class<V> type, Deadline caller, Builder<V> builder)
      throws IOException {
    V value = peek(core, key, type);
    if (value != null) {
      return value;
    }
    SegmentCache segment = of(core);
    Entry entry = segment.entries.computeIfAbsent(key, absent -> segment.budget.new Entry());
    if (!entry.start(caller.isTimed())) {
      return type.cast(entry.value);
    }
    boolean timedOut = caller.isTimed();
    try {
      value = builder.build(entry);
      timedOut = false;
      return value;
    } finally {
      entry.finish(value, timedOut);
    }
  }

  private static SegmentCache of(CacheHelper core) {
    return SEGMENTS.computeIfAbsent(
        core.getKey(),
        absent -> {
          core.addClosedListener(SegmentCache::drop);
          return new SegmentCache();
        });
  }

  /** Frees what is held under a key. */
  public static void drop(CacheKey core) {
    SegmentCache segment = SEGMENTS.remove(core);
    if (segment != null) {
      segment.entries.values().forEach(Entry::drop);
    }
  }

  /** Each key under which something may be cached for a reader: its leaves', and what they wrap. */
  private static Collection<CacheHelper> coresOf(IndexReader reader) {
    Map<CacheKey, CacheHelper> cores = new HashMap<>();
    for (LeafReaderContext leaf : reader.leaves()) {
      for (LeafReader at = leaf.reader(); at != null; at = LuceneBridge.delegateOf(at)) {
        CacheHelper core = at.getCoreCacheHelper();
        if (core != null) {
          cores.put(core.getKey(), core);
        }
      }
    }
    return cores.values();
  }
}
