package io.nearmiss.sidecar.internal.values;

import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.util.Set;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterDirectoryReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SegmentReader;
import org.jspecify.annotations.Nullable;

/**
 * Wraps each leaf in a {@link WholeValuesLeaf}, and decides under which key it is cached.
 *
 * <p>No key is the wrapped reader's own, or Lucene's query cache would pass matches of stored
 * values to searches that did not ask for them. And only a bare segment's key outlives one
 * wrapping: readers that mask values keep their segment's keys, so those do not tell two masks
 * apart.
 *
 * @lucene.internal
 */
public final class WholeValuesReader extends FilterDirectoryReader {
  private final Set<String> fields;
  private final @Nullable CacheHelper key;

  public WholeValuesReader(DirectoryReader in, Set<String> fields) throws IOException {
    super(
        in,
        new SubReaderWrapper() {
          @Override
          public LeafReader wrap(LeafReader reader) {
            return leaf(reader, fields, in.getReaderCacheHelper());
          }
        });
    this.fields = fields;
    this.key = NewKey.closingWith(in.getReaderCacheHelper());
  }

  /**
   * Wraps one leaf.
   *
   * @param parent the reader that the leaf belongs to, or null to cache nothing of a wrapped
   *     segment
   */
  public static LeafReader leaf(LeafReader in, Set<String> fields, @Nullable CacheHelper parent) {
    if (in instanceof SegmentReader segment) {
      CacheHelper core = segment.getCoreCacheHelper();
      CacheKey kept =
          SegmentCache.remember(core, fields, CacheKey.class, new NewKey(core).getKey());
      return new WholeValuesLeaf(in, fields, new KeptKey(kept, core));
    }
    CacheHelper key = NewKey.closingWith(parent);
    LeafReader leaf = new WholeValuesLeaf(in, fields, key);
    if (key != null) {
      // A reader that is wrapped for each request is never closed, and would fill the cache.
      CacheKey unused = key.getKey();
      Garbage.CLEANER.register(leaf, () -> SegmentCache.drop(unused));
    }
    return leaf;
  }

  @Override
  protected DirectoryReader doWrapDirectoryReader(DirectoryReader reopened) throws IOException {
    return new WholeValuesReader(reopened, fields);
  }

  @Override
  public @Nullable CacheHelper getReaderCacheHelper() {
    return key;
  }

  /**
   * Only the key is kept, since the reader that first made it may close before its segment does.
   */
  private record KeptKey(CacheKey key, CacheHelper lifetime) implements CacheHelper {
    @Override
    public CacheKey getKey() {
      return key;
    }

    @Override
    public void addClosedListener(ClosedListener listener) {
      lifetime.addClosedListener(closed -> listener.onClose(key));
    }
  }

  /** Starts its thread only where wrapped segments are searched. */
  private static final class Garbage {
    static final Cleaner CLEANER = Cleaner.create();
  }

  private static final class NewKey extends DelegatingCacheHelper {
    NewKey(CacheHelper lifetime) {
      super(lifetime);
    }

    static @Nullable CacheHelper closingWith(@Nullable CacheHelper lifetime) {
      return lifetime == null ? null : new NewKey(lifetime);
    }
  }
}
