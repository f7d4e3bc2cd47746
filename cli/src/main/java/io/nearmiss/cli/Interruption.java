package io.nearmiss.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C into an interrupt, and gives the command a moment to remove what it has written. */
final class Interruption {
  private static final long PATIENCE_MILLIS = 1500;

  private final Thread worker = Thread.currentThread();
  private final CountDownLatch finished = new CountDownLatch(1);

  /** Interrupts the calling thread if the JVM is told to stop before {@link #finished}. */
  static Interruption watch() {
    Interruption watch = new Interruption();
    Runtime.getRuntime().addShutdownHook(new Thread(watch::interrupt, "interruption"));
    return watch;
  }

  void finished() {
    finished.countDown();
  }

  private void interrupt() {
    worker.interrupt();
    try {
      finished.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
