package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.HeapPool;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.values.ReaderDeadline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.QueryTimeout;
import org.jspecify.annotations.Nullable;

/**
 * The limits of one search on one shard. The servers build queries for many purposes, and tell of
 * the end only of a search that has begun. So heap is charged to the circuit breaker from then on,
 * and before that only counted. Thread-safe.
 */
public final class ShardLimits {
  final RequestBudget budget;

  private final boolean allowsExpensiveQueries;
  private final Class<? extends RuntimeException> timeoutType;
  private final Charges charges = new Charges();
  private final Set<QueryClause> counted = Collections.newSetFromMap(new IdentityHashMap<>());
  private volatile boolean isFetch;
  private volatile boolean isLate;
  private volatile Runnable timeOut = () -> {};

  ShardLimits(
      RequestCaps caps,
      boolean allowsExpensiveQueries,
      Class<? extends RuntimeException> timeoutType) {
    budget = new RequestBudget(caps, charges);
    this.allowsExpensiveQueries = allowsExpensiveQueries;
    this.timeoutType = timeoutType;
  }

  static void checkAllowed(boolean allowsExpensiveQueries, QueryClause clause) {
    if (!allowsExpensiveQueries) {
      throw new IllegalArgumentException(
          "[%s] queries cannot be executed when 'search.allow_expensive_queries' is set to false."
              .formatted(clause.name()));
    }
  }

  /** The budget in which to count a clause: a spare one if the server has built it before. */
  synchronized RequestBudget admit(QueryClause clause) {
    checkAllowed(allowsExpensiveQueries, clause);
    return counted.add(clause) ? budget : new RequestBudget(budget.caps(), new Charges());
  }

  void begin(HeapPool breaker, boolean isFetch, Runnable timeOut) {
    this.isFetch = isFetch;
    this.timeOut = isFetch ? () -> {} : timeOut;
    charges.chargeTo(breaker);
  }

  void end() {
    budget.close();
    charges.chargeTo(null);
  }

  /** Whether the hits are known, and are now being highlighted or explained. */
  boolean isFetch() {
    return isFetch;
  }

  /** Has the search reported as timed out, because its coordinator ran out of time. */
  public void markLate() {
    isLate = true;
  }

  boolean isLate() {
    return isLate;
  }

  /** Ends the collection of hits as a time-out does. */
  void timeOut() {
    timeOut.run();
  }

  boolean isTimeout(RuntimeException e) {
    return timeoutType.isInstance(e);
  }

  /** Throws at the request's time-out or cancellation, which the reader knows, and at the cap. */
  QueryTimeout timeoutFor(IndexReader reader) {
    budget.resume();
    Deadline servers =
        reader.leaves().isEmpty()
            ? Deadline.INTERRUPTS
            : ReaderDeadline.of(reader.leaves().get(0).reader());
    return () -> {
      try {
        servers.check();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      budget.checkTime();
      return false;
    };
  }

  /** Passes on to a breaker what is reserved while there is one. */
  private static final class Charges implements HeapPool {
    private @Nullable HeapPool breaker;
    private long reserved;
    private long charged;

    synchronized void chargeTo(@Nullable HeapPool breaker) {
      this.breaker = breaker;
    }

    @Override
    public synchronized void reserve(long bytes) {
      if (breaker != null) {
        breaker.reserve(reserved + bytes - charged);
        charged = reserved + bytes;
      }
      reserved += bytes;
    }

    @Override
    public synchronized void release(long bytes) {
      reserved -= bytes;
      if (breaker != null && charged > reserved) {
        breaker.release(charged - reserved);
        charged = reserved;
      }
    }
  }
}
