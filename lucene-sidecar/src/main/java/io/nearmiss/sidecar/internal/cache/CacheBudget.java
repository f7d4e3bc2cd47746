package io.nearmiss.sidecar.internal.cache;

import org.jspecify.annotations.Nullable;

/**
 * The accounts of one cache: its bytes, and the builds that are running. The budget's own lock
 * guards them and its entries' state, but a finished value is read without it.
 *
 * @lucene.internal
 */
public final class CacheBudget {
  /** The budget of every segment that has not been assigned another. */
  public static final CacheBudget SHARED =
      new CacheBudget(Long.getLong("nearmiss.cacheBytes", Runtime.getRuntime().maxMemory() / 10));

  /** After each build that times out, this many times as many timed callers do without. */
  private static final int BACKOFF_FACTOR = 100;

  private long capacity;
  private long used;
  private long workingBytes;
  private int builds;

  /** A budget of so many bytes. */
  public CacheBudget(long capacity) {
    setCapacity(capacity);
  }

  /** Sets the capacity for later builds. */
  public synchronized void setCapacity(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("the cache's budget cannot be negative: " + bytes);
    }
    capacity = bytes;
  }

  /** The most bytes that may be held. */
  public synchronized long capacity() {
    return capacity;
  }

  /** The bytes held now, builds in progress included. */
  public synchronized long used() {
    return used;
  }

  /** One value of one segment, and its share of this budget. */
  final class Entry implements Reservation {
    volatile @Nullable Object value;
    private boolean building;
    private boolean dropped;
    private long bytes;
    private long borrowed;
    private long minFreeBytesToRetry = 1;
    private long timedCallersToRefuse;
    private long backoff = 1;

    /** Whether the caller is to build the value now. If so, it must call {@link #finish}. */
    boolean start(boolean timed) {
      synchronized (CacheBudget.this) {
        if (value != null || building || capacity - used < minFreeBytesToRetry) {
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
      synchronized (CacheBudget.this) {
        long room = capacity - used + bytes;
        if (dropped || (wanted > room && wanted > bytes)) {
          // Failures stay cheap if the next try waits for clearly more room. But room that another
          // build holds may be back in a moment.
          minFreeBytesToRetry = builds > 1 ? wanted : Math.max(wanted, room + room / 4);
          return false;
        }
        used += wanted - bytes;
        bytes = wanted;
        return true;
      }
    }

    @Override
    public boolean borrow(long wanted) {
      synchronized (CacheBudget.this) {
        if (workingBytes > 0 && wanted > capacity - workingBytes) {
          return false;
        }
        workingBytes += wanted;
        borrowed += wanted;
        return true;
      }
    }

    void finish(@Nullable Object built, boolean timedOut) {
      synchronized (CacheBudget.this) {
        assert building && builds > 0;
        if (timedOut) {
          // Each try costs a query its answer, but the last one may just have been short of time.
          backoff *= BACKOFF_FACTOR;
          timedCallersToRefuse = backoff;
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

    long bytes() {
      synchronized (CacheBudget.this) {
        return bytes;
      }
    }

    /** Frees the bytes of a closed segment, and makes a build that is still running give up. */
    void drop() {
      synchronized (CacheBudget.this) {
        dropped = true;
        release();
      }
    }

    private void release() {
      used -= bytes;
      bytes = 0;
      assert used >= 0;
    }
  }
}
