package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.lucene.InsideWriter;
import java.io.IOException;
import org.apache.lucene.util.ThreadInterruptedException;

/**
 * What may end a long piece of work: an interrupt, a time-out, or both. Long loops call {@link
 * #check} now and then, because Lucene looks at a searcher's time-out only between documents.
 */
@FunctionalInterface
public interface Deadline {
  /**
   * Throws {@link ThreadInterruptedException} once the calling thread has been interrupted, unless
   * that would close an {@code IndexWriter}: then the thread just stays interrupted.
   */
  Deadline INTERRUPTS =
      () -> {
        if (Thread.currentThread().isInterrupted()
            && !InsideWriter.wouldBeClosed()
            && Thread.interrupted()) {
          throw new ThreadInterruptedException(new InterruptedException());
        }
      };

  /** Returns if the work may go on, and throws if it must end. */
  void check() throws IOException;

  /** Whether anything besides an interrupt can end the work. */
  default boolean isTimed() {
    return !INTERRUPTS.equals(this);
  }

  /** The earlier of two deadlines, each of which notices interrupts. */
  default Deadline or(Deadline other) {
    if (!isTimed() || !other.isTimed()) {
      return isTimed() ? this : other;
    }
    return () -> {
      check();
      other.check();
    };
  }
}
