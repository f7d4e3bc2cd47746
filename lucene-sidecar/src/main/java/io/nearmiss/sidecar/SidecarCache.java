package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.cache.CacheBudget;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import org.apache.lucene.index.IndexReader;

/**
 * Holds what is built on the heap for segments that have no side-car, until they close. Nothing is
 * evicted: a segment that does not fit is searched through its terms dictionary. Thread-safe.
 *
 * <p>The static methods are about the shared cache, which serves every segment that no other does.
 * Its budget is a tenth of the heap, or the system property {@code nearmiss.cacheBytes}. A host
 * that wants a budget for each index or tenant makes caches of its own, and has them {@link #serve}
 * its readers.
 */
public final class SidecarCache {
  private static final SidecarCache SHARED = new SidecarCache(CacheBudget.SHARED);

  private final CacheBudget budget;

  /** A cache that holds at most so many bytes. */
  public SidecarCache(long capacity) {
    this(new CacheBudget(capacity));
  }

  private SidecarCache(CacheBudget budget) {
    this.budget = budget;
  }

  /**
   * Takes what is built for a reader's segments from now on. Call it for each reader that is opened
   * or reopened, or have {@link SidecarWarmer#withCache} do that.
   */
  public void serve(IndexReader reader) {
    SegmentCache.assign(reader, budget);
  }

  /** The most bytes that this cache may hold. */
  public long capacity() {
    return budget.capacity();
  }

  /** Sets the capacity for later builds. Zero turns them off. */
  public void setCapacity(long bytes) {
    budget.setCapacity(bytes);
  }

  /** The bytes that this cache holds now, builds in progress included. */
  public long size() {
    return budget.used();
  }

  /** Sets the shared cache's {@link #capacity}. */
  public static void setBudget(long bytes) {
    SHARED.setCapacity(bytes);
  }

  /** The shared cache's {@link #capacity}. */
  public static long budget() {
    return SHARED.capacity();
  }

  /** The shared cache's {@link #size}. */
  public static long bytesUsed() {
    return SHARED.size();
  }

  /** The bytes that are held for one reader's segments, in whichever cache. */
  public static long bytesUsed(IndexReader reader) {
    return SegmentCache.bytesUsed(reader);
  }

  /** The number of open segments that any cache knows of, whether or not they fitted. */
  public static int segmentCount() {
    return SegmentCache.count();
  }
}
