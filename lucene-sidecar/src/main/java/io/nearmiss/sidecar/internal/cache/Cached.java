package io.nearmiss.sidecar.internal.cache;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A value that may be evicted, with a count of its users. It may lie in a mapped file, so it is
 * read only while a reference is held: the cache evicts nothing that is in use, and unmaps nothing
 * before its last user has left. A searcher may keep this object between searches, since it lets go
 * of its value on eviction. Thread-safe.
 *
 * @lucene.internal
 */
public final class Cached<V> {
  /** The cache's side of a value. */
  interface Keeper {
    /** Notes a use. */
    void hit();

    /** Frees the value's memory. Called once, when nobody can read it any more. */
    void free();
  }

  /** One for the cache, and one for each user. Zero is final. */
  private final AtomicInteger references = new AtomicInteger(1);

  private final @Nullable Keeper keeper;
  private volatile @Nullable V value;

  Cached(V value, @Nullable Keeper keeper) {
    this.value = value;
    this.keeper = keeper;
  }

  /** A value that no cache holds, such as a side-car's. It is never evicted, and counts nothing. */
  public static <V> Cached<V> permanent(V value) {
    return new Cached<>(value, null);
  }

  /** Takes a reference, unless the value has been evicted. */
  public boolean tryIncRef() {
    if (keeper == null) {
      return true;
    }
    boolean present = tryIncRefUncounted();
    if (present) {
      keeper.hit();
    }
    return present;
  }

  boolean tryIncRefUncounted() {
    return references.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  /** Gives a reference back. */
  public void decRef() {
    if (keeper != null) {
      int left = references.decrementAndGet();
      assert left >= 0 : "a reference was given back twice";
      if (left == 0) {
        free();
      }
    }
  }

  /** The value, for the holder of a reference. */
  public V get() {
    return Objects.requireNonNull(value);
  }

  /**
   * Gives a reference back and returns the value, which must lie on the heap alone. The garbage
   * collector then keeps it for the caller.
   */
  public V detach() {
    V kept = get();
    decRef();
    return kept;
  }

  boolean isInUse() {
    return references.get() != 1;
  }

  /** Takes the cache's reference away if it is the only one. The caller must then {@link #free}. */
  boolean tryRetire() {
    return references.compareAndSet(1, 0);
  }

  void free() {
    value = null;
    Objects.requireNonNull(keeper).free();
  }
}
