package io.nearmiss.elasticsearch;

import java.io.IOException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterDirectoryReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Terms;
import org.elasticsearch.search.internal.FieldUsageTrackingDirectoryReader;
import org.jspecify.annotations.Nullable;

/**
 * A shard's reader whose terms lack the wrapper that counts the uses of fields. That wrapper lies
 * below those of security, so it is taken only off terms that they have passed on unchanged. This
 * reader is valid while the shard's is, and must not be closed.
 */
final class UntrackedReader extends FilterDirectoryReader {
  UntrackedReader(DirectoryReader in) throws IOException {
    super(
        in,
        new SubReaderWrapper() {
          @Override
          public LeafReader wrap(LeafReader leaf) {
            return new Leaf(leaf);
          }
        });
  }

  private static boolean isTracker(Object wrapper) {
    return wrapper.getClass().getNestHost() == FieldUsageTrackingDirectoryReader.class;
  }

  @Override
  protected DirectoryReader doWrapDirectoryReader(DirectoryReader in) throws IOException {
    return new UntrackedReader(in);
  }

  @Override
  public @Nullable CacheHelper getReaderCacheHelper() {
    return in.getReaderCacheHelper();
  }

  private static final class Leaf extends FilterLeafReader {
    Leaf(LeafReader in) {
      super(in);
    }

    @Override
    public @Nullable Terms terms(String field) throws IOException {
      Terms shown = in.terms(field);
      if (shown != null && isTracker(shown)) {
        for (LeafReader leaf = in;
            leaf instanceof FilterLeafReader wrapper;
            leaf = wrapper.getDelegate()) {
          if (isTracker(wrapper)) {
            return wrapper.getDelegate().terms(field);
          }
        }
      }
      return shown;
    }

    @Override
    public @Nullable CacheHelper getCoreCacheHelper() {
      return in.getCoreCacheHelper();
    }

    @Override
    public @Nullable CacheHelper getReaderCacheHelper() {
      return in.getReaderCacheHelper();
    }
  }
}
