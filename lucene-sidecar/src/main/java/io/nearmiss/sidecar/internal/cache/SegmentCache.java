package io.nearmiss.sidecar.internal.cache;

import io.nearmiss.sidecar.Deadline;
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
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What has been built for one segment, until it is evicted or the segment closes. A query is given
 * nothing but a reader, so segments are found by their core cache keys, in one table for the whole
 * process.
 *
 * @lucene.internal
 */
public final class SegmentCache {

  private static final Map<CacheKey, SegmentCache> SEGMENTS = new ConcurrentHashMap<>();

  private final Map<Object, CacheEntry<?>> entries = new ConcurrentHashMap<>();
  private final Map<Object, Object> remembered = new ConcurrentHashMap<>();
  private volatile CacheBudget budget = CacheBudget.SHARED;

  private SegmentCache() {}

  /** Charges later builds for a reader's segments to a budget. */
  public static void assign(IndexReader reader, CacheBudget budget) {
    for (CacheHelper core : coresOf(reader)) {
      SegmentCache segment = of(core);
      segment.budget = budget;
      segment.entries.values().removeIf(entry -> entry.giveWayTo(budget));
    }
  }

  /** The heap that is held for a reader's segments. */
  public static long bytesUsed(IndexReader reader) {
    return coresOf(reader).stream()
        .map(core -> SEGMENTS.get(core.getKey()))
        .filter(Objects::nonNull)
        .flatMap(segment -> segment.entries.values().stream())
        .mapToLong(CacheEntry::heapBytes)
        .sum();
  }

  /** The number of open segments that are known. */
  public static int count() {
    return SEGMENTS.size();
  }

  /** What {@link #remember} has kept for a segment under a key, if anything. */
  public static <V> @Nullable V recall(CacheHelper core, Object key, Class<V> type) {
    SegmentCache segment = SEGMENTS.get(core.getKey());
    return segment == null ? null : type.cast(segment.remembered.get(key));
  }

  /** Keeps a value that is too small to count against a budget, or returns the one kept before. */
  public static <V> V remember(CacheHelper core, Object key, Class<V> type, V value) {
    return type.cast(of(core).remembered.computeIfAbsent(key, absent -> value));
  }

  /**
   * A reference to a segment's value for a key, which the caller must give back. A value that is
   * missing is built if there is room, in the background if its recipe allows that.
   *
   * @param key one that always stands for the same type of value
   * @param caller what may end a build on this thread, or the wait for one. Once a time-out has
   *     ended a build, callers with a time-out mostly get null instead
   * @param waits whether to wait for another thread's build
   * @return null while the value is being built, and when it does not fit
   */
  @SuppressWarnings("unchecked")
  public static <V> @Nullable Cached<V> acquire(
      CacheHelper core, Object key, Deadline caller, boolean waits, IOSupplier<Recipe<V>> recipe)
      throws IOException {
    CacheEntry<V> entry = (CacheEntry<V>) of(core).entry(key);
    Cached<V> value = entry.acquire();
    return value != null ? value : entry.miss(recipe.get(), caller, waits);
  }

  /** The same for a value that the caller builds on the heap, and that nobody waits for. */
  public static <V> @Nullable Cached<V> acquire(
      CacheHelper core, Object key, Deadline caller, IOFunction<Reservation, @Nullable V> builder)
      throws IOException {
    return acquire(
        core, key, caller, false, () -> Recipe.<V>onHeap((room, until) -> builder.apply(room)));
  }

  /** The same without a reference, so the value may be evicted while the caller still has it. */
  public static <V> @Nullable V get(
      CacheHelper core,
      Object key,
      Class<V> type,
      Deadline caller,
      IOFunction<Reservation, @Nullable V> builder)
      throws IOException {
    Cached<V> value = acquire(core, key, caller, builder);
    return value == null ? null : type.cast(value.detach());
  }

  private CacheEntry<?> entry(Object key) {
    CacheEntry<?> known = entries.get(key);
    return known != null
        ? known
        : entries.computeIfAbsent(
            key, absent -> new CacheEntry<>(budget, evicted -> entries.remove(key, evicted)));
  }

  private static SegmentCache of(CacheHelper core) {
    SegmentCache known = SEGMENTS.get(core.getKey());
    return known != null
        ? known
        : SEGMENTS.computeIfAbsent(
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
      segment.entries.values().forEach(CacheEntry::drop);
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
