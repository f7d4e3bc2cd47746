package io.nearmiss.dindex.internal.format;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A few idle objects that are costly to make. Unlike a ThreadLocal, it does not grow with a
 * server's threads or tie our classes to them.
 *
 * @lucene.internal
 */
public final class Pool<T> {
  private static final int SLOTS =
      2 * Integer.highestOneBit(2 * Runtime.getRuntime().availableProcessors() - 1);

  /** Slots lie a cache line apart, so that threads do not slow each other. */
  private static final int SPACING = 16;

  private final AtomicReferenceArray<@Nullable T> idle =
      new AtomicReferenceArray<>(SLOTS * SPACING);

  /** An object that no one else holds, or null if the caller has to make one. */
  public @Nullable T take() {
    return idle.getAndSet(slot(), null);
  }

  public void give(T object) {
    idle.lazySet(slot(), object);
  }

  private static int slot() {
    return ((int) Thread.currentThread().getId() & (SLOTS - 1)) * SPACING;
  }
}
