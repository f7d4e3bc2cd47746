package io.nearmiss.sidecar;

import java.io.IOException;
import org.apache.lucene.util.ThreadInterruptedException;

/** Called now and then by long loops, and throws to end them. */
@FunctionalInterface
public interface Checkpoint {
  /** Throws {@link ThreadInterruptedException} once the calling thread has been interrupted. */
  Checkpoint INTERRUPTS =
      () -> {
        if (Thread.interrupted()) {
          throw new ThreadInterruptedException(new InterruptedException());
        }
      };

  /** Returns if the work may go on. */
  void check() throws IOException;
}
