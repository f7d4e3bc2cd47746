package io.nearmiss.closs.server;

import io.nearmiss.closs.server.RequestCaps.Cap;
import java.io.Closeable;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Adds up what one request costs on one node, and refuses it once a sum passes its cap. A cap on
 * each query would not do, since a request may hold any number of them. Thread-safe; close it when
 * the response has been written.
 */
public final class RequestBudget implements Closeable {
  /**
   * Heap is taken from the pool in steps. The first is free, so large requests starve no others.
   */
  private static final long STEP_BYTES = 1 << 20;

  /** The most that the server's own work between two searches can add to their time. */
  private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final RequestCaps caps;
  private final HeapPool pool;
  private final LongSupplier nanoClock;
  private int clauses;
  private long characters;
  private long heldBytes;
  private long reservedBytes;
  private long spentNanos;
  private long lastCheckNanos;
  private boolean isClosed;

  /** The budget of a request that starts now. */
  public RequestBudget(RequestCaps caps, HeapPool pool) {
    this(caps, pool, System::nanoTime);
  }

  /** The same with a clock that tells how long the request has worked. */
  public RequestBudget(RequestCaps caps, HeapPool pool, LongSupplier nanoClock) {
    this.caps = caps;
    this.pool = pool;
    this.nanoClock = nanoClock;
    lastCheckNanos = nanoClock.getAsLong();
  }

  /** The caps that the request is held to. */
  public RequestCaps caps() {
    return caps;
  }

  /** Counts a query before it is built. An empty text still costs something in each field. */
  public synchronized void addClause(String text, int fields) {
    characters += Math.max(1L, caps.checkLength(text).length()) * fields;
    caps.check(Cap.CLAUSES, "the number of nearmiss queries in the request", ++clauses);
    caps.check(
        Cap.TOTAL_LENGTH, "the length of the request's texts times their fields", characters);
  }

  /**
   * Counts heap that the request holds until it ends.
   *
   * @throws ServerBusyException if other requests hold too much
   */
  public synchronized void hold(long bytes) {
    heldBytes += bytes;
    if (heldBytes > caps.most(Cap.HEAP_BYTES)) {
      throw new IllegalArgumentException(
          "the request needs more heap than "
              + caps.describe(Cap.HEAP_BYTES)
              + ": ask for less, or give the server more heap");
    }
    long wanted = heldBytes / STEP_BYTES * STEP_BYTES;
    // A part of a failed request may still run, and nobody would give back what it took.
    if (wanted > reservedBytes && !isClosed) {
      pool.reserve(wanted - reservedBytes);
      reservedBytes = wanted;
    }
  }

  /** Stops counting bytes that were held for one step only. The pool gets them back at the end. */
  synchronized void release(long bytes) {
    heldBytes -= bytes;
  }

  /**
   * Call this as each search starts. Since the last check the server may have done much that is not
   * ours, such as faceting, so only the first second of that time counts.
   */
  public void resume() {
    addTime(LONGEST_PAUSE_NANOS);
  }

  /** Ends a request that has searched for too long. Call it from the searches' time-out. */
  public void checkTime() {
    addTime(Long.MAX_VALUE);
  }

  private synchronized void addTime(long mostNanos) {
    long now = nanoClock.getAsLong();
    spentNanos += Math.min(now - lastCheckNanos, mostNanos);
    lastCheckNanos = now;
    if (spentNanos > TimeUnit.MILLISECONDS.toNanos(caps.most(Cap.MILLIS))) {
      throw new IllegalArgumentException(
          "the search takes longer than "
              + caps.describe(Cap.MILLIS)
              + ": give a shorter text, a smaller radius or fewer typos");
    }
  }

  /** Gives the request's heap back to the pool. */
  @Override
  public synchronized void close() {
    isClosed = true;
    pool.release(reservedBytes);
    reservedBytes = 0;
    heldBytes = 0;
  }
}
