package io.nearmiss.closs.server;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that all requests on a node share. A server with a circuit breaker implements this by
 * it. Implementations are thread-safe.
 */
public interface HeapPool {
  /** A quarter of the heap. */
  static long defaultBytes() {
    return Runtime.getRuntime().maxMemory() / 4;
  }

  /** A pool of a fixed size, which throws {@link ServerBusyException} when it is full. */
  static HeapPool of(long capacity) {
    AtomicLong used = new AtomicLong();
    return new HeapPool() {
      @Override
      public void reserve(long bytes) {
        if (used.addAndGet(bytes) > capacity) {
          release(bytes);
          throw new ServerBusyException(capacity);
        }
      }

      @Override
      public void release(long bytes) {
        used.addAndGet(-bytes);
      }
    };
  }

  /** Takes bytes from the pool, or throws and takes none. */
  void reserve(long bytes);

  /** Gives reserved bytes back. */
  void release(long bytes);
}
