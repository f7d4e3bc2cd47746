package io.nearmiss.sidecar.internal.cache;

/**
 * A build's claim on a {@link CacheBudget}, which it makes before it allocates.
 *
 * @lucene.internal
 */
public interface Reservation {
  /** Sets the claim, and says whether there was room. */
  boolean resize(long bytes);

  /**
   * Asks for heap that is needed only until the build ends. One build always gets it; more run side
   * by side only while they need less, together, than the budget's capacity.
   */
  boolean borrow(long bytes);
}
