package io.nearmiss.sidecar.internal.format;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.TermBlock;
import io.nearmiss.sidecar.internal.cache.CachedBlocks;
import io.nearmiss.sidecar.internal.cache.Reservation;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.jspecify.annotations.Nullable;

/**
 * Builds the bytes that a side-car would hold, on the heap or in a file of the cache.
 *
 * @lucene.internal
 */
public final class CachedSection {
  /** No section is smaller, so a segment that cannot have this much is refused without work. */
  private static final int LEAST_BYTES_PER_TERM = 16;

  /** What a D-index of names takes. It decides only which place is tried first. */
  private static final int USUAL_BYTES_PER_TERM = 100;

  /** A guess at what a block and the section that works on it take while it is written. */
  private static final int WORKING_BYTES_PER_TERM = 256;

  private CachedSection() {}

  /** A guess at the size of a section, which is never zero. */
  public static long expectedBytes(Terms terms) throws IOException {
    return Math.max(1, terms.size()) * USUAL_BYTES_PER_TERM;
  }

  /** The opened section of some terms, or null if the reservation is refused. */
  public static <T> @Nullable List<T> build(
      Terms terms, Section<T> section, Reservation reservation, Deadline deadline)
      throws IOException {
    long size = Math.max(0, terms.size());

    if (!reservation.borrow(Math.min(size, TermBlock.MAX_TERMS) * WORKING_BYTES_PER_TERM)
        || !reservation.resize(size * LEAST_BYTES_PER_TERM)) {
      return null;
    }
    TermBlock block = new TermBlock(terms.iterator(), TermBlock.MAX_TERMS);
    List<IndexInput> blocks =
        CachedBlocks.write(
            section.name(),
            new CachedBlocks.Source() {
              @Override
              public long next(Deadline until) throws IOException {
                return block.advance(until) ? block.totalBytes() : CachedBlocks.NO_MORE_BLOCKS;
              }

              @Override
              public void write(IndexOutput out, Deadline until) throws IOException {
                section.write(block, out, until);
              }
            },
            reservation,
            deadline);
    return new StoredSection(section.version(), blocks).open(section);
  }
}
