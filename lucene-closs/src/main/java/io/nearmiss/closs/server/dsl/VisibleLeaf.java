package io.nearmiss.closs.server.dsl;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A segment in which the documents that a query leaves out look deleted. */
final class VisibleLeaf extends FilterLeafReader {
  private final Bits visible;
  private final int count;

  private VisibleLeaf(LeafReader in, FixedBitSet visible) {
    super(in);
    this.visible = visible;
    count = visible.cardinality();
  }

  /**
   * A reader of some documents of each segment. It is valid while the whole one is, and must not be
   * closed.
   */
  static IndexReader readerOf(IndexReader whole, List<FixedBitSet> hits) throws IOException {
    return new MultiReader(
        whole.leaves().stream()
            .map(leaf -> new VisibleLeaf(leaf.reader(), hits.get(leaf.ord)))
            .toArray(IndexReader[]::new));
  }

  @Override
  public Bits getLiveDocs() {
    return visible;
  }

  @Override
  public int numDocs() {
    return count;
  }

  @Override
  public @Nullable CacheHelper getCoreCacheHelper() {
    return in.getCoreCacheHelper();
  }

  @Override
  public @Nullable CacheHelper getReaderCacheHelper() {
    return null;
  }
}
