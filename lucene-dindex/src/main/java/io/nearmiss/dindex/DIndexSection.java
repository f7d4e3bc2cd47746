package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.BlockLayout;
import io.nearmiss.dindex.internal.format.BlockWriter;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.TermBlock;
import java.io.IOException;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;

/**
 * The D-index as a side-car section. Every layout gives the same results.
 *
 * <pre>{@code
 * config.setCodec(new SidecarCodec().with("name", DIndexSection.FASTEST));
 * }</pre>
 *
 * <p>A term's rank is its place by falling document count and then dictionary order. A block
 * numbers its terms by length, then bucket, then rank, and holds the following. Numbers are
 * little-endian, and offsets count from the block's start.
 *
 * <pre>
 * Block      Texts?, Group*, PrefixTree?, Pieces*, Meta, MetaOffset (long)
 * Texts      each term as a string; only when words are the symbols
 * Group      for the terms of one length: Record*, Summary*?, Bitmaps?, (KeyTable^2 | KeyTable^6)?
 * Record     TextOffset (int)?, Rank (int), Docs (int), the symbols at 1, 2 or 4 bytes each
 * Summary    a sketch (4 longs), or the distances to the pivots (16 bytes); none for short terms with bitmaps
 * Bitmaps    for each position and bit of a symbol, a bit per term, as longs
 * PrefixTree the terms' numbers in dictionary order (2 or 3 bytes each), Node* (long)
 * Pieces     for a class of long lengths, a KeyTable per piece of its one or two cuts
 * KeyTable   Entry* (6 or 8 bytes: a sketch over the term's number), BucketStart* (2 or 4 bytes)
 * Meta       the alphabet, split functions and sketch layouts, and each group's levels and offsets
 * </pre>
 */
public final class DIndexSection implements Section<Object> {
  /**
   * The D-index's buckets, with key tables for small radii, bitmaps for short terms, and a tree of
   * prefixes.
   */
  public static final DIndexSection FASTEST = new DIndexSection();

  /** The D-index's buckets alone: smaller, and slower at small radii and by prefix. */
  public static final DIndexSection WITHOUT_PIECES =
      new DIndexSection(EditUnit.CODE_POINT, false, false);

  /** Ball splits and pivot filtering, as Dohnal, Gennaro and Zezula published the D-index. */
  public static final DIndexSection PAPER = new DIndexSection(EditUnit.CODE_POINT, true, false);

  /** A second section, beside any of the others, for {@link EditDistance#overWords}. */
  public static final DIndexSection WORDS = new DIndexSection(EditUnit.WORD, false, true);

  private final BlockLayout layout;

  /** The same as {@link #FASTEST}, for Java's service loader. */
  public DIndexSection() {
    this(EditUnit.CODE_POINT, false, true);
  }

  private DIndexSection(EditUnit unit, boolean usesPivots, boolean hasShortcuts) {
    layout = new BlockLayout(unit, usesPivots, hasShortcuts);
  }

  @Override
  public String name() {
    return layout.unit() == EditUnit.WORD ? "dindex-words" : "dindex";
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public void write(TermBlock terms, IndexOutput out, Deadline deadline) throws IOException {
    BlockWriter.write(layout, terms, out, deadline);
  }

  @Override
  public Object open(IndexInput in, int version) throws IOException {
    return new Block(in, layout.unit());
  }

  @Override
  public String toString() {
    return name()
        + (layout.usesPivots() ? " (paper)" : layout.hasShortcuts() ? "" : " (without pieces)");
  }
}
