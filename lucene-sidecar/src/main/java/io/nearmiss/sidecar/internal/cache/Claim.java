package io.nearmiss.sidecar.internal.cache;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The room that one try at a build takes, on the heap or in a file, and that its value keeps. */
final class Claim implements Reservation {
  final Space space;
  private final CacheBudget budget;
  private final @Nullable CacheFile file;

  /** Values that were last used before this time may be evicted to make room. */
  private final long idleBefore;

  private long bytes;
  private long borrowed;
  private long minRoomToRetry;

  /** A claim on a folder, or on the heap for null. */
  Claim(CacheBudget budget, @Nullable Path folder, long idleBefore) {
    this.budget = budget;
    this.idleBefore = idleBefore;
    space = folder == null ? budget.heap : budget.files;
    file = folder == null ? null : new CacheFile(folder, this::resize, budget::diskFailed);
  }

  @Override
  public boolean resize(long wanted) {
    while (true) {
      Space.Resident idlest;
      synchronized (budget) {
        if (wanted <= bytes || wanted - bytes <= space.free()) {
          space.used += wanted - bytes;
          bytes = wanted;
          return true;
        }
        long room = space.room(idleBefore) + bytes;
        idlest = wanted > room ? null : space.idlest(idleBefore);
        if (idlest == null) {
          // Failures stay cheap if the next try waits for clearly more room. But room that another
          // build holds may be back in a moment.
          long clearlyMore = room + Math.min(room / 4, (space.capacity - room) / 2);
          minRoomToRetry = budget.runningBuilds > 1 ? wanted : Math.max(wanted, clearlyMore);
          return false;
        }
      }
      idlest.evict();
    }
  }

  @Override
  public boolean borrow(long wanted) {
    synchronized (budget) {
      if (budget.workingBytes > 0 && wanted > budget.heap.capacity - budget.workingBytes) {
        return false;
      }
      budget.workingBytes += wanted;
      borrowed += wanted;
      return true;
    }
  }

  @Override
  public @Nullable CacheFile file() {
    return file;
  }

  long bytes() {
    synchronized (budget) {
      return bytes;
    }
  }

  /** The room that another try needs, or zero if this one was refused none. */
  long minRoomToRetry() {
    synchronized (budget) {
      return minRoomToRetry;
    }
  }

  void returnBorrowed() {
    synchronized (budget) {
      budget.workingBytes -= borrowed;
      borrowed = 0;
    }
  }

  /** Gives the room back, but only once the file is gone, so that the folder's bound holds. */
  void release() {
    if (file != null) {
      file.close();
    }
    resize(0);
  }
}
