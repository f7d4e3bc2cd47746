package io.nearmiss.sidecar.internal.cache;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.apache.lucene.store.ByteBuffersIndexOutput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;

/**
 * Writes blocks of bytes where a {@link Reservation} has room for them: on the heap, or in a file.
 *
 * @lucene.internal
 */
public final class CachedBlocks {
  /** What {@link Source#next} returns after the last block. */
  public static final long NO_MORE_BLOCKS = -1;

  /** Makes the blocks, one after the other. */
  public interface Source {
    /** Moves to the next block, and returns a guess at its size, or {@link #NO_MORE_BLOCKS}. */
    long next(Deadline deadline) throws IOException;

    /** Writes that block, and checks the deadline now and then. */
    void write(IndexOutput out, Deadline deadline) throws IOException;
  }

  private CachedBlocks() {}

  /**
   * Each block's bytes, of which every search must read a clone.
   *
   * @throws Reservation.Refused if they do not fit
   */
  public static List<IndexInput> write(
      String name, Source source, Reservation reservation, Deadline deadline) throws IOException {
    CacheFile file = reservation.file();
    return file != null
        ? inFile(name, source, file, deadline)
        : onHeap(name, source, new Meter(reservation, deadline));
  }

  private static List<IndexInput> inFile(
      String name, Source source, CacheFile file, Deadline deadline) throws IOException {
    record Extent(long start, long length) {}
    List<Extent> extents = new ArrayList<>();
    IndexOutput out = file.create();
    while (source.next(deadline) != NO_MORE_BLOCKS) {
      long start = out.alignFilePointer(Long.BYTES);
      source.write(out, deadline);
      extents.add(new Extent(start, out.getFilePointer() - start));
    }
    deadline.check();
    IndexInput whole = file.map(out);
    List<IndexInput> blocks = new ArrayList<>();
    for (Extent extent : extents) {
      blocks.add(whole.slice(name, extent.start(), extent.length()));
    }
    return blocks;
  }

  private static List<IndexInput> onHeap(String name, Source source, Meter meter)
      throws IOException {
    List<IndexInput> blocks = new ArrayList<>();
    for (long expected; (expected = source.next(meter)) != NO_MORE_BLOCKS; ) {
      ByteBuffersDataOutput bytes = meter.nextBlock(expected);
      try (IndexOutput out = new ByteBuffersIndexOutput(bytes, "in memory", name)) {
        source.write(out, meter);
        meter.check();
      }
      blocks.add(new ByteBuffersIndexInput(bytes.toDataInput(), name + " in memory"));
    }
    meter.claimWritten();
    return blocks;
  }

  /** Claims what has been written so far, each time that the section checks its deadline. */
  private static final class Meter implements Deadline {
    private final Reservation reservation;
    private final Deadline caller;
    private ByteBuffersDataOutput current = new ByteBuffersDataOutput();
    private long earlierBlocks;
    private long reserved;

    Meter(Reservation reservation, Deadline caller) {
      this.reservation = reservation;

      this.caller = caller;
    }

    ByteBuffersDataOutput nextBlock(long expectedBytes) {
      earlierBlocks += current.ramBytesUsed();
      current = new ByteBuffersDataOutput(expectedBytes);
      return current;
    }

    private long written() {
      return earlierBlocks + current.ramBytesUsed();
    }

    void claimWritten() throws Reservation.Refused {
      reserved = written();
      if (!reservation.resize(reserved)) {
        throw new Reservation.Refused();
      }
    }

    @Override
    public void check() throws IOException {
      caller.check();
      if (written() > reserved) {
        claimWritten();
      }
    }
  }
}
