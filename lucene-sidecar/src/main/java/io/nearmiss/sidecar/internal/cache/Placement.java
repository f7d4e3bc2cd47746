package io.nearmiss.sidecar.internal.cache;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where one value lies: it chooses the heap or the folder, builds within the room there, and
 * remembers where that room was too small. The lock of its {@link CacheBudget} guards it.
 */
final class Placement {
  private final CacheBudget budget;
  private final Demand demand = new Demand();
  private final Map<Space, Long> minRoomToRetry = new HashMap<>();

  private @Nullable Claim claim;
  private long idleBefore;

  Placement(CacheBudget budget) {
    this.budget = budget;
  }

  /** Counts a miss, which decides what the value may evict. */
  void miss() {
    synchronized (budget) {
      idleBefore = demand.miss(budget.now());
    }
  }

  boolean isWorthATry(Recipe<?> recipe) {
    return findRoom(recipe) != null;
  }

  /** Tries the heap and the folder, and returns the value if it fits in either. */
  <V> @Nullable V build(Recipe<V> recipe, Recipe.Builder<V> builder, Deadline deadline)
      throws IOException {
    Space tried = null;
    for (int tries = 0; tries < 2; tries++) {
      Claim attempt = findRoom(recipe);
      if (attempt == null || attempt.space == tried) {
        break;
      }
      tried = attempt.space;
      V built = buildWithin(attempt, builder, deadline);
      if (built != null) {
        return built;
      }
    }
    return null;
  }

  private <V> @Nullable V buildWithin(Claim attempt, Recipe.Builder<V> builder, Deadline deadline)
      throws IOException {
    synchronized (budget) {
      claim = attempt;
    }
    V built = null;
    try {
      built = builder.build(attempt, deadline);
      return built;
    } catch (Reservation.Refused e) {
      return null;
    } finally {
      attempt.returnBorrowed();
      if (built == null) {
        attempt.release();
        synchronized (budget) {
          minRoomToRetry.merge(attempt.space, attempt.minRoomToRetry(), Math::max);
        }
      }
    }
  }

  /**
   * An empty claim on a space that is worth a try. A value that would take most of the free heap
   * prefers a file, which leaves the heap to values that can lie nowhere else.
   */
  private @Nullable Claim findRoom(Recipe<?> recipe) {
    synchronized (budget) {
      Path folder = recipe.expectedFileBytes() > 0 ? budget.usableFolder() : null;
      boolean heapMayDo = mayFit(budget.heap);
      boolean heapIsAmple = heapMayDo && recipe.expectedFileBytes() <= budget.heap.free() / 2;
      if (folder != null && !heapIsAmple && mayFit(budget.files)) {
        return new Claim(budget, folder, idleBefore);
      }
      return heapMayDo ? new Claim(budget, null, idleBefore) : null;
    }
  }

  private boolean mayFit(Space space) {
    long least = Math.max(1, minRoomToRetry.getOrDefault(space, 0L));
    return space.capacity > 0 && (space.free() >= least || space.room(idleBefore) >= least);
  }

  /** The claim of the last try, of which there must have been one. */
  Claim claim() {
    synchronized (budget) {
      return Objects.requireNonNull(claim);
    }
  }

  long bytes() {
    synchronized (budget) {
      return claim == null ? 0 : claim.bytes();
    }
  }

  long heapBytes() {
    synchronized (budget) {
      return claim != null && claim.space == budget.heap ? claim.bytes() : 0;
    }
  }
}
