package io.nearmiss.sidecar.internal.cache;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The settings and accounts of one cache. The budget's own lock guards them and its entries' state,
 * but a finished value is used without it.
 *
 * @lucene.internal
 */
public final class CacheBudget {
  /** One thread for all caches, which ends as soon as it has nothing to do. */
  private static final Executor OWN_THREAD =
      new ThreadPoolExecutor(
          0, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), CacheBudget::newThread);

  /** The budget of every segment that has not been assigned another. */
  public static final CacheBudget SHARED =
      new CacheBudget(
          Long.getLong("nearmiss.cacheBytes", Runtime.getRuntime().maxMemory() / 10),
          System::nanoTime);

  private static final long REST_AFTER_DISK_FAILURE_NANOS = TimeUnit.MINUTES.toNanos(1);

  final Space heap = new Space();
  final Space files = new Space();
  final LongAdder hits = new LongAdder();
  long misses;
  long builds;
  long evictions;
  int queuedBuilds;
  int runningBuilds;

  /** The heap that running builds have borrowed. */
  long workingBytes;

  volatile Executor executor = OWN_THREAD;

  private final LongSupplier nanoTime;
  private final long startNanos;
  private @Nullable Path folder;
  private long folderRestsUntil;

  /** A budget of so many bytes of heap, which tells idleness by a clock. */
  public CacheBudget(long capacity, LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    startNanos = nanoTime.getAsLong();
    setCapacity(capacity);
  }

  private static Thread newThread(Runnable builds) {
    Thread thread = new Thread(null, builds, "nearmiss-cache-builder", 0, false);
    thread.setDaemon(true);
    return thread;
  }

  /** The nanoseconds since this budget was made. */
  long now() {
    return nanoTime.getAsLong() - startNanos;
  }

  /** Sets the heap's capacity for later builds. */
  public synchronized void setCapacity(long bytes) {
    heap.capacity = checkCapacity(bytes);
  }

  /** Sets the folder and its capacity for later builds, and sweeps a folder that is new. */
  public synchronized void setFolder(Path path, long bytes) throws IOException {
    checkCapacity(bytes);
    if (!Files.isDirectory(path)) {
      Files.createDirectories(path);
    }
    if (!path.equals(folder)) {
      CacheFile.sweep(path);
    }
    folder = path;
    files.capacity = bytes;
    folderRestsUntil = 0;
  }

  private static long checkCapacity(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("the cache's budget cannot be negative: " + bytes);
    }
    return bytes;
  }

  /** Sets what runs the builds that no search waits for. */
  public void setExecutor(Executor executor) {
    this.executor = executor;
  }

  /** The folder, or null if there is none or it has just failed. */
  synchronized @Nullable Path usableFolder() {
    return now() < folderRestsUntil ? null : folder;
  }

  synchronized void diskFailed(Exception cause) {
    folderRestsUntil = now() + REST_AFTER_DISK_FAILURE_NANOS;
    System.getLogger("io.nearmiss")
        .log(
            Level.WARNING,
            "cannot write to the cache''s folder {0}, so searches may be slow; trying again in a minute: {1}",
            folder,
            cause);
  }

  /** Evicts every value that is not in use. */
  public void clear() {
    List<Space.Resident> all = new ArrayList<>();
    synchronized (this) {
      all.addAll(heap.residents);
      all.addAll(files.residents);
    }
    all.forEach(Space.Resident::evict);
  }

  /** Makes something of a budget's figures, as {@code SidecarCache.Stats} describes them. */
  public interface Figures<T> {
    T of(
        long hits,
        long misses,
        long builds,
        long pendingBuilds,
        long evictions,
        long heapBytes,
        long heapCapacity,
        long fileBytes,
        long fileCapacity);
  }

  /** The figures of one moment. */
  public synchronized <T> T figures(Figures<T> figures) {
    return figures.of(
        hits.sum(),
        misses,
        builds,
        queuedBuilds + runningBuilds,
        evictions,
        heap.used,
        heap.capacity,
        files.used,
        files.capacity);
  }
}
