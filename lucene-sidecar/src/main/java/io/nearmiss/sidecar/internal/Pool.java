package io.nearmiss.sidecar.internal;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A few idle objects that are costly to make. Unlike a ThreadLocal, it does not grow with a
 * server's threads or tie our classes to them. A thread tries its own slot first, as its
 * processor's cache still holds that object, and then the others, as two threads may share a slot.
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
    for (int step = 0; step < SLOTS; step++) {
      int slot = slot(step);
      T object = idle.get(slot) == null ? null : idle.getAndSet(slot, null);
      if (object != null) {
        return object;
      }
    }
    return null;
  }

  /** Keeps an object if there is room. A race may lose one, which is then made again. */
  public void give(T object) {
    for (int step = 0; step < SLOTS; step++) {
      int slot = slot(step);
      if (idle.get(slot) == null) {
        idle.lazySet(slot, object);
        return;
      }
    }
  }

  /** The slot that lies so many steps after the thread's own. */
  private static int slot(int step) {
    return (((int) Thread.currentThread().getId() + step) & (SLOTS - 1)) * SPACING;
  }
}
