package io.nearmiss.sidecar.internal.cache;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A build's claim on a {@link CacheBudget}, which it makes before it allocates.
 *
 * @lucene.internal
 */
public interface Reservation {
  /** Ends a build that has no room, from deep inside it. */
  final class Refused extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** Sets the claim, and says whether there was room. */
  boolean resize(long bytes);

  /**
   * Asks for heap that is needed only until the build ends. One build always gets it; more run side
   * by side only while they need less, together, than the budget's capacity.
   */
  boolean borrow(long bytes);

  /** The file to build into, which makes its own claims, or null to build on the heap. */
  @Nullable CacheFile file();
}
