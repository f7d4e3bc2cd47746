package io.nearmiss.sidecar.internal.cache;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The accounts of the heap, or of the folder. The lock of their {@link CacheBudget} guards them.
 */
final class Space {
  /** A finished value that takes room here. */
  interface Resident {
    long bytes();

    /** When it was last used, or {@code Long.MAX_VALUE} while it is in use. */
    long idleSince();

    /** Frees it, unless it is in use. To be called without the lock, as unmapping takes time. */
    void evict();
  }

  final Set<Resident> residents = new HashSet<>();
  long capacity;
  long used;

  long free() {
    return capacity - used;
  }

  /** The bytes that would be free without the residents that were last used before some time. */
  long room(long idleBefore) {
    long room = free();
    if (idleBefore > 0) {
      for (Resident resident : residents) {
        room += resident.idleSince() < idleBefore ? resident.bytes() : 0;
      }
    }
    return room;
  }

  /** The resident that has been idle longest, if it was last used before some time. */
  @Nullable Resident idlest(long idleBefore) {
    Resident idlest = null;
    long earliest = idleBefore;
    for (Resident resident : residents) {
      long since = resident.idleSince();
      if (since < earliest) {
        earliest = since;
        idlest = resident;
      }
    }
    return idlest;
  }
}
