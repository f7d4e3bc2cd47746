package io.nearmiss.closs.gram;

import io.nearmiss.closs.internal.bags.NumberedBags;
import io.nearmiss.closs.internal.bags.SortedGrams;
import io.nearmiss.closs.internal.bags.StoredBags;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.TermBlock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;

/**
 * Stores each term's q-gram bag, and the way from grams to terms, in a segment's side-car.
 *
 * <pre>{@code
 * config.setCodec(new SidecarCodec().with("name", BagSection.BIGRAMS));
 * }</pre>
 *
 * <p>A block is a run of parts, each for as many terms as can be inverted in a small heap:
 *
 * <pre>
 * Part   = termCount:vint gramCount:vint recordBytes:vint
 *          offset:int^(termCount + gramCount) Term^termCount Gram^gramCount
 * Term   = bagSize:vint gramNumber:vint^bagSize length:vint utf8
 * Gram   = length:vint key gramNumber:vint holders:vint termDelta:vint^holders
 * key    = symbol:3 bytes^q earlierRepeats:3 bytes
 * </pre>
 *
 * Terms are in dictionary order and grams in key order. Offsets count from the first term.
 */
public final class BagSection implements Section<BagSection.Block> {
  /** The section for q = 2, the default of every search and method. */
  public static final BagSection BIGRAMS = new BagSection(SortedGrams.DEFAULT_GRAM_SIZE);

  private static final int SYMBOLS_PER_PART = 1 << 21;

  private final int q;

  private BagSection(int q) {
    this.q = SortedGrams.checkGramSize(q);
  }

  /** The section for another q. A field may have several. */
  public static BagSection of(int q) {
    return new BagSection(q);
  }

  @Override
  public String name() {
    return "bags-" + q;
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public void write(TermBlock terms, IndexOutput out, Deadline deadline) throws IOException {
    BytesRef term = new BytesRef();
    for (int next = 0; next < terms.size(); ) {
      int first = next;
      NumberedBags bags = new NumberedBags();
      for (; next < terms.size() && bags.entries() < SYMBOLS_PER_PART / q; next++) {
        if (next % 1024 == 0) {
          deadline.check();
        }
        bags.add(new SortedGrams(terms.term(next, term).utf8ToString(), q));
      }
      StoredBags.write(bags, terms, first, out);
    }
  }

  @Override
  public Block open(IndexInput in, int version) throws IOException {
    List<StoredBags> parts = new ArrayList<>();
    while (in.getFilePointer() < in.length()) {
      parts.add(new StoredBags(in));
    }
    return new Block(parts);
  }

  /** An opened block, which {@link BagSearcher} reads. */
  public static final class Block {
    final List<StoredBags> parts;

    private Block(List<StoredBags> parts) {
      this.parts = List.copyOf(parts);
    }
  }
}
