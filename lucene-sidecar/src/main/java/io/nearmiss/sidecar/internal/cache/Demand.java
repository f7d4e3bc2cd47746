package io.nearmiss.sidecar.internal.cache;

import java.util.concurrent.TimeUnit;

/**
 * Decides what a missing value may evict: only what is <em>idle</em>, which is whatever went unused
 * for a minute, or for at least a second in which the missing value was asked for 32 times.
 *
 * <p>To evict the least recently used, whatever its age, would be worse than never to evict.
 * Indexes that are searched in turn and do not all fit would push each other out, and every search
 * would miss. Under this rule those that came first stay, and none is built twice.
 */
final class Demand {
  /** As {@link #miss} returns it: nothing may be evicted. */
  static final long NOTHING_IS_IDLE = 0;

  /** About as many searches of the terms dictionary as one build costs. */
  private static final int MISSES_WORTH_A_BUILD = 32;

  /** One request may ask very often, so the count alone does not show that others are idle. */
  private static final long LEAST_IDLE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static final long SURELY_IDLE_NANOS = TimeUnit.MINUTES.toNanos(1);

  private long countingSince = -1;
  private long misses;
  private long nextLook;

  /** Counts a miss, and returns the time before which a value's last use makes it idle. */
  long miss(long now) {
    countingSince = countingSince < 0 ? now : countingSince;
    misses++;
    if (now < nextLook) {
      return NOTHING_IS_IDLE;
    }
    nextLook = now + LEAST_IDLE_NANOS;
    long idleBefore = Math.max(NOTHING_IS_IDLE, now - SURELY_IDLE_NANOS);
    if (misses >= MISSES_WORTH_A_BUILD) {
      idleBefore = Math.max(idleBefore, countingSince);
      countingSince = now;
      misses = 0;
    }
    return idleBefore;
  }
}
