package io.nearmiss.sidecar.internal.format;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.TermBlock;
import io.nearmiss.sidecar.internal.cache.Reservation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.apache.lucene.store.ByteBuffersIndexOutput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.jspecify.annotations.Nullable;

/**
 * Builds on the heap the bytes that a side-car would hold.
 *
 * @lucene.internal
 */
public final class MemorySection {
  /** No section is smaller, so a segment that cannot have this much is refused without work. */
  private static final int LEAST_BYTES_PER_TERM = 16;

  /** A guess at what a block and the section that works on it take while it is written. */
  private static final int WORKING_BYTES_PER_TERM = 256;

  private MemorySection() {}

  /** The section of some terms, or null if the reservation is refused. */
  public static @Nullable StoredSection build(
      Terms terms, Section<?> section, Reservation reservation, Deadline deadline)
      throws IOException {
    long size = Math.max(0, terms.size());
    long reserved = size * LEAST_BYTES_PER_TERM;
    if (!reservation.resize(reserved)
        || !reservation.borrow(Math.min(size, TermBlock.MAX_TERMS) * WORKING_BYTES_PER_TERM)) {
      return null;
    }
    Meter meter = new Meter(reservation, reserved, deadline);
    List<IndexInput> blocks = new ArrayList<>();
    TermBlock block = new TermBlock(terms.iterator(), TermBlock.MAX_TERMS);
    try {
      while (block.advance(meter)) {
        ByteBuffersDataOutput bytes = meter.nextBlock(block.totalBytes());
        try (IndexOutput out = new ByteBuffersIndexOutput(bytes, "in memory", section.name())) {
          section.write(block, out, meter);
          meter.check();
        }
        blocks.add(new ByteBuffersIndexInput(bytes.toDataInput(), section.name() + " in memory"));
      }
    } catch (OverBudget e) {
      return null;
    }
    return reservation.resize(meter.written())
        ? new StoredSection(section.version(), blocks)
        : null;
  }

  /** Claims what has been written so far, each time that the section checks its deadline. */
  private static final class Meter implements Deadline {
    private final Reservation reservation;
    private final Deadline caller;
    private ByteBuffersDataOutput current = new ByteBuffersDataOutput();
    private long earlierBlocks;
    private long reserved;

    Meter(Reservation reservation, long reserved, Deadline caller) {
      this.reservation = reservation;
      this.reserved = reserved;
      this.caller = caller;
    }

    ByteBuffersDataOutput nextBlock(long expectedBytes) {
      earlierBlocks += current.ramBytesUsed();
      current = new ByteBuffersDataOutput(expectedBytes);
      return current;
    }

    long written() {
      return earlierBlocks + current.ramBytesUsed();
    }

    @Override
    public void check() throws IOException {
      caller.check();
      if (written() > reserved) {
        reserved = written();
        if (!reservation.resize(reserved)) {
          throw new OverBudget();
        }
      }
    }
  }

  private static final class OverBudget extends IOException {
    private static final long serialVersionUID = 1;
  }
}
