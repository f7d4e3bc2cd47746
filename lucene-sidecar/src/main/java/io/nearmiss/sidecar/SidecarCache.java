package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.cache.CacheBudget;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.apache.lucene.index.IndexReader;

/**
 * Holds what is built for segments that have no side-car: on the heap, and in mapped temporary
 * files if it has a {@linkplain #setFolder folder}. Text queries also keep a small list for each
 * segment here, with or without a side-car. Thread-safe.
 *
 * <p>All but small segments are built in the background, and searched through their terms
 * dictionaries meanwhile, as are those that do not fit. What was built is freed when its segment
 * closes, or evicted when it is idle and another segment needs the room. Idle is what went unused
 * for a minute, or for a second in which the other was asked for 32 times.
 *
 * <p>The static methods are about the {@linkplain #shared shared cache}, which serves every segment
 * that no other does. Its budget is a tenth of the heap, or the system property {@code
 * nearmiss.cacheBytes}. A host that wants a budget for each index or tenant makes caches of its
 * own, and has them {@link #serve} its readers.
 */
public final class SidecarCache {
  /**
   * A cache's figures at one moment. A search looks up each segment at least once.
   *
   * @param hits the look-ups that found what they needed
   * @param misses those that did not
   * @param builds the structures that have been built and kept
   * @param pendingBuilds those that are being built, or wait for their turn
   * @param evictions those that were freed before their segments closed
   * @param heapBytes the heap that is held, builds in progress included
   * @param heapCapacity its bound
   * @param fileBytes the size of the temporary files, builds in progress included
   * @param fileCapacity its bound, which is zero without a folder
   */
  public record Stats(
      long hits,
      long misses,
      long builds,
      long pendingBuilds,
      long evictions,
      long heapBytes,
      long heapCapacity,
      long fileBytes,
      long fileCapacity) {}

  private static final SidecarCache SHARED = new SidecarCache(CacheBudget.SHARED);

  private final CacheBudget budget;

  /** A cache that holds at most so many bytes of heap, and has no folder. */
  public SidecarCache(long capacity) {
    this(new CacheBudget(capacity, System::nanoTime));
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

  /** The most bytes of heap that this cache may hold. */
  public long capacity() {
    return stats().heapCapacity();
  }

  /** Sets the capacity for later builds. Zero keeps them off the heap. */
  public void setCapacity(long bytes) {
    budget.setCapacity(bytes);
  }

  /** The bytes of heap that this cache holds now, builds in progress included. */
  public long size() {
    return stats().heapBytes();
  }

  /**
   * Keeps what does not fit the heap in mapped temporary files. Without this call the cache writes
   * nothing, since only the host knows where an index's terms may be written.
   *
   * <p>The files hold terms unencrypted. On POSIX systems only the process's own user can read
   * them, and they have no name once they are written; elsewhere they get the folder's permissions.
   * If the disk fails or is full, a warning is logged and the folder is left alone for a minute.
   *
   * @param folder is created if need be. Files that a killed process left there are deleted, and no
   *     others, so caches and processes may share it
   * @param capacity the most bytes in all of this cache's files together, for later builds
   */
  public void setFolder(Path folder, long capacity) throws IOException {
    budget.setFolder(folder, capacity);
  }

  /**
   * Sets what runs builds in the background. Unless set, that is one daemon thread for all caches,
   * which exists only while it has work. With {@code Runnable::run} the first search of a segment
   * builds for it and waits, whatever its time-out, which suits batch jobs and tests. The executor
   * must run each task or reject it: a segment whose task it drops silently is never built.
   */
  public void setExecutor(Executor executor) {
    budget.setExecutor(Objects.requireNonNull(executor));
  }

  /** Evicts everything that no search is using at this moment. */
  public void clear() {
    budget.clear();
  }

  /** The cache's size, and its counts since it was made. */
  public Stats stats() {
    return budget.figures(Stats::new);
  }

  /** The cache of every segment that no other cache serves. */
  public static SidecarCache shared() {
    return SHARED;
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

  /** The bytes of heap that are held for one reader's segments, in whichever cache. */
  public static long bytesUsed(IndexReader reader) {
    return SegmentCache.bytesUsed(reader);
  }

  /** The number of open segments that any cache knows of, whether or not they fitted. */
  public static int segmentCount() {
    return SegmentCache.count();
  }
}
