package io.nearmiss.sidecar;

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

/** Builds on the heap the bytes that a side-car would hold. */
final class MemorySection {
  /** No section is smaller, so a segment that cannot have this much is refused without work. */
  private static final int LEAST_BYTES_PER_TERM = 16;

  private MemorySection() {}

  /** The section of some terms, or null if it outgrows the reservation. */
  static @Nullable StoredSection build(
      Terms terms, Section<?> section, SidecarCache.Reservation reservation, Checkpoint checkpoint)
      throws IOException {
    long reserved = Math.max(0, terms.size()) * LEAST_BYTES_PER_TERM;
    if (!reservation.grow(reserved)) {
      return null;
    }
    Meter meter = new Meter(reservation, reserved, checkpoint);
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
    return new StoredSection(section.version(), blocks);
  }

  /** Claims what has been written so far, each time that the section passes a checkpoint. */
  private static final class Meter implements Checkpoint {
    private final SidecarCache.Reservation reservation;
    private final Checkpoint caller;
    private ByteBuffersDataOutput current = new ByteBuffersDataOutput();
    private long earlierBlocks;
    private long reserved;

    Meter(SidecarCache.Reservation reservation, long reserved, Checkpoint caller) {
      this.reservation = reservation;
      this.reserved = reserved;
      this.caller = caller;
    }

    ByteBuffersDataOutput nextBlock(long expectedBytes) {
      earlierBlocks += current.ramBytesUsed();
      current = new ByteBuffersDataOutput(expectedBytes);
      return current;
    }

    @Override
    public void check() throws IOException {
      caller.check();
      long more = earlierBlocks + current.ramBytesUsed() - reserved;
      if (more > 0) {
        if (!reservation.grow(more)) {
          throw new OverBudget();
        }
        reserved += more;
      }
    }
  }

  private static final class OverBudget extends IOException {
    private static final long serialVersionUID = 1;
  }
}
