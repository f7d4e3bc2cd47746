package io.nearmiss.sidecar.internal.cache;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.ThreadInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * One value of one segment, from the first time that it is missed until it is evicted or the
 * segment closes: who builds it, and who waits. Its {@link Placement} finds the room. The lock of
 * its {@link CacheBudget} guards all that is not volatile.
 */
final class CacheEntry<V> implements Space.Resident, Cached.Keeper {
  /** After each build that times out, this many times as many timed callers do without. */
  private static final int BACKOFF_FACTOR = 100;

  /** An Error, such as a full heap, must neither be repeated at once nor be handed to a search. */
  private static final long REST_AFTER_ERROR_NANOS = TimeUnit.MINUTES.toNanos(1);

  private static final long MILLIS_BETWEEN_CHECKS = 5;

  private enum State {
    MISSING,
    QUEUED,
    BUILDING_ON_CALLER,
    BUILDING_IN_BACKGROUND,
    BUILT
  }

  private final CacheBudget budget;
  private final Consumer<CacheEntry<?>> onEviction;
  private final Placement placement;

  private volatile @Nullable Cached<V> value;
  private volatile long lastUsed;
  private volatile boolean dropped;
  private State state = State.MISSING;
  private boolean failedInBackground;
  private long restsUntil;
  private long timedCallersToRefuse;
  private long backoff = 1;

  CacheEntry(CacheBudget budget, Consumer<CacheEntry<?>> onEviction) {
    this.budget = budget;
    this.onEviction = onEviction;
    placement = new Placement(budget);
  }

  /** A reference to the value, if it is there. */
  @Nullable Cached<V> acquire() {
    Cached<V> built = value;
    return built != null && built.tryIncRef() ? built : null;
  }

  /** Counts a miss, and starts a build if there is room. See {@link SegmentCache#acquire}. */
  @Nullable Cached<V> miss(Recipe<V> recipe, Deadline caller, boolean waits) throws IOException {
    State started = start(recipe, caller, waits);
    if (started == State.BUILDING_ON_CALLER) {
      return buildOnCaller(recipe, caller);
    }
    if (started == State.QUEUED) {
      submit(recipe);
    }
    while (waits && awaitBuild()) {
      caller.check();
    }
    if (waits) {
      caller.check();
    }
    Cached<V> built = value;
    return built != null && built.tryIncRefUncounted() ? built : null;
  }

  /** Returns the state into which this call has put the entry, if any. */
  private @Nullable State start(Recipe<V> recipe, Deadline caller, boolean waits) {
    synchronized (budget) {
      budget.misses++;
      // Whoever would wait with no time-out may as well do the work, and skip the queue.
      boolean onCaller =
          recipe.inBackground() == null || failedInBackground || (waits && !caller.isTimed());
      if (state == State.MISSING) {
        placement.miss();
      } else if (state != State.QUEUED || !onCaller) {
        return null;
      }
      if (dropped || budget.now() < restsUntil || !placement.isWorthATry(recipe)) {
        return null;
      }
      if (onCaller && caller.isTimed() && timedCallersToRefuse > 0) {
        timedCallersToRefuse--;
        return null;
      }
      moveTo(onCaller ? State.BUILDING_ON_CALLER : State.QUEUED);
      return state;
    }
  }

  private void submit(Recipe<V> recipe) {
    boolean submitted = false;
    try {
      budget.executor.execute(() -> buildInBackground(recipe));
      submitted = true;
    } catch (RejectedExecutionException e) {
      // A later search asks again.
    } catch (SecurityException e) {
      // The host lets us start no thread.
      synchronized (budget) {
        failedInBackground = true;
      }
    } finally {
      if (!submitted) {
        leaveQueueFor(State.MISSING);
      }
    }
  }

  private @Nullable Cached<V> buildOnCaller(Recipe<V> recipe, Deadline caller) throws IOException {
    Cached<V> built = null;
    boolean timedOut = caller.isTimed();
    try {
      built = build(recipe, recipe.onCaller(), caller);
      timedOut = false;
      return built;
    } finally {
      synchronized (budget) {
        if (timedOut) {
          // Each try costs a query its answer, but the last one may just have been short of time.
          backoff *= BACKOFF_FACTOR;
          timedCallersToRefuse = backoff;
        }
      }
      finish(built);
    }
  }

  private void buildInBackground(Recipe<V> recipe) {
    if (!leaveQueueFor(State.BUILDING_IN_BACKGROUND)) {
      return;
    }
    Deadline untilClosed =
        () -> {
          Deadline.INTERRUPTS.check();
          if (dropped) {
            throw new AlreadyClosedException("the segment was closed");
          }
        };
    Cached<V> built = null;
    boolean failed = false;
    long rest = REST_AFTER_ERROR_NANOS;
    try {
      built = build(recipe, Objects.requireNonNull(recipe.inBackground()), untilClosed);
      rest = 0;
    } catch (ThreadInterruptedException e) {
      // The executor may run builds on the threads of searches, which must notice it.
      Thread.currentThread().interrupt();
      rest = 0;
    } catch (IOException | RuntimeException e) {
      failed = true;
      rest = 0;
      System.getLogger("io.nearmiss").log(Level.DEBUG, "a build in the background ended", e);
    } finally {
      synchronized (budget) {
        // The next caller builds through its own reader. That works where a writer has deleted the
        // segment's files, and shows any real fault to someone who can act on it.
        failedInBackground = failed;
        restsUntil = budget.now() + rest;
        if (built != null) {
          // Never the last reference, and given back before anyone can see that the build is over.
          built.decRef();
        }
      }
      finish(built);
    }
  }

  /** The value with a reference for the builder, if there is room for it. */
  private @Nullable Cached<V> build(Recipe<V> recipe, Recipe.Builder<V> builder, Deadline deadline)
      throws IOException {
    V built = placement.build(recipe, builder, deadline);
    if (built == null) {
      return null;
    }
    Cached<V> cached = new Cached<>(built, this);
    cached.tryIncRefUncounted();
    return cached;
  }

  private void finish(@Nullable Cached<V> built) {
    synchronized (budget) {
      if (built != null && !dropped) {
        lastUsed = budget.now();
        value = built;
        placement.claim().space.residents.add(this);
        budget.builds++;
        moveTo(State.BUILT);
        return;
      }
    }
    if (built != null) {
      built.decRef();
    }
    synchronized (budget) {
      moveTo(State.MISSING);
    }
  }

  private boolean leaveQueueFor(State next) {
    synchronized (budget) {
      boolean queued = state == State.QUEUED;
      if (queued) {
        moveTo(next);
      }
      return queued;
    }
  }

  private void moveTo(State next) {
    count(-1);
    state = next;
    count(1);
    budget.notifyAll();
  }

  private void count(int change) {
    switch (state) {
      case QUEUED -> budget.queuedBuilds += change;
      case BUILDING_ON_CALLER, BUILDING_IN_BACKGROUND -> budget.runningBuilds += change;
      case MISSING, BUILT -> {}
    }
  }

  /** Waits a moment if a build is under way, and says whether it is worth waiting longer. */
  @SuppressWarnings("WaitNotInLoop") // the caller loops, and checks its deadline without the lock
  private boolean awaitBuild() {
    synchronized (budget) {
      if (state == State.MISSING || state == State.BUILT) {
        return false;
      }
      try {
        budget.wait(MILLIS_BETWEEN_CHECKS);
        return true;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
  }

  /** Ends this entry if it has only been missed so far, and in another budget. Says if it did. */
  boolean giveWayTo(CacheBudget other) {
    synchronized (budget) {
      boolean givesWay = other != budget && state == State.MISSING;
      dropped |= givesWay;
      return givesWay;
    }
  }

  /**
   * Frees the value of a closed segment. A build in the background is stopped and waited for, so
   * that no file is open once the reader's {@code close} returns.
   */
  void drop() {
    Cached<V> built;
    boolean interrupted = false;
    synchronized (budget) {
      dropped = true;
      leaveQueueFor(State.MISSING);
      while (state == State.BUILDING_IN_BACKGROUND) {
        try {
          budget.wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      built = takeValue();
    }
    if (built != null) {
      built.decRef();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void evict() {
    Cached<V> built;
    synchronized (budget) {
      built = value;
      if (built == null || !built.tryRetire()) {
        return;
      }
      takeValue();
      budget.evictions++;
    }
    onEviction.accept(this);
    built.free();
  }

  /** Whoever takes the value has the cache's reference to it. */
  private @Nullable Cached<V> takeValue() {
    Cached<V> built = value;
    if (built != null) {
      value = null;
      placement.claim().space.residents.remove(this);
    }
    return built;
  }

  @Override
  public long idleSince() {
    Cached<V> built = value;
    return built == null || built.isInUse() ? Long.MAX_VALUE : lastUsed;
  }

  @Override
  public long bytes() {
    return placement.bytes();
  }

  long heapBytes() {
    return placement.heapBytes();
  }

  @Override
  public void hit() {
    budget.hits.increment();
    lastUsed = budget.now();
  }

  @Override
  public void free() {
    placement.claim().release();
  }
}
