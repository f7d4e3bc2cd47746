package io.nearmiss.sidecar.internal.cache;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * How a missing value is built.
 *
 * @param onCaller builds it on the thread that asked for it
 * @param inBackground builds it on any thread, without the caller's reader, which may close at any
 *     time; or null if it must be built by the caller
 * @param expectedFileBytes a guess at its size if it can be built into a file, and else zero
 * @lucene.internal
 */
public record Recipe<V>(
    Builder<V> onCaller, @Nullable Builder<V> inBackground, long expectedFileBytes) {

  /** Builds a value, reserving its bytes before it allocates them. */
  public interface Builder<V> {
    /** Returns null, or throws {@link Reservation.Refused}, as soon as a reservation is refused. */
    @Nullable V build(Reservation reservation, Deadline deadline) throws IOException;
  }

  /** A value that the caller builds, on the heap. */
  public static <V> Recipe<V> onHeap(Builder<V> builder) {
    return new Recipe<>(builder, null, 0);
  }
}
