package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.Symbols;
import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.jspecify.annotations.Nullable;

/**
 * One search's own clone of a block's bytes, which can count what is read.
 *
 * @lucene.internal
 */
public final class BlockInput {
  private static final int PAGE_BITS = 12;

  // Up to these sizes, single reads beat a bulk copy, and let more cache misses overlap.
  private static final int FEW_LONGS = 6;
  private static final int SHORT_READ = Symbols.PADDING;

  private final IndexInput in;
  private final RandomAccessInput random;
  private @Nullable Set<Long> pages;
  private long bytes;

  /** Keeps the compiler from dropping the reads in {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  BlockInput(IndexInput block) throws IOException {
    in = block.clone();
    random = in.randomAccessSlice(0, in.length());
  }

  public long readLong(long offset) throws IOException {
    count(offset, Long.BYTES);
    return random.readLong(offset);
  }

  public void readLongs(long offset, long[] into, int at, int count) throws IOException {
    count(offset, count * Long.BYTES);
    if (count <= FEW_LONGS) {
      for (int i = 0; i < count; i++) {
        into[at + i] = random.readLong(offset + (long) i * Long.BYTES);
      }
      return;
    }
    in.seek(offset);
    in.readLongs(into, at, count);
  }

  /**
   * Reads bytes, and may overwrite up to {@link #SHORT_READ} after them. Short reads all copy as
   * much, since a loop whose length the CPU cannot predict would cost more.
   */
  public void readBytes(long offset, byte[] into, int at, int count) throws IOException {
    count(offset, count);
    if (count > SHORT_READ) {
      in.seek(offset);
      in.readBytes(into, at, count);
      return;
    }
    for (int done = 0; done < SHORT_READ; done += Long.BYTES) {
      Symbols.setLong(into, at + done, random.readLong(offset + done));
    }
  }

  String readString(long offset) throws IOException {
    in.seek(offset);
    String text = Damage.readString(in);
    count(offset, (int) (in.getFilePointer() - offset));
    return text;
  }

  /** Starts a cache miss early. Nothing waits for the byte, so a loop of these overlaps them. */
  public void prefetch(long offset) throws IOException {
    prefetched += random.readByte(offset);
  }

  public void startCounting() {
    pages = new HashSet<>();
    bytes = 0;
  }

  /** The bytes read since {@link #startCounting}. */
  public long bytesRead() {
    return bytes;
  }

  /** Returns the number of distinct pages read since {@link #startCounting}. */
  public int stopCounting() {
    int touched = pages == null ? 0 : pages.size();
    pages = null;
    return touched;
  }

  private void count(long offset, int length) {
    if (pages != null) {
      count(pages, offset, length);
    }
  }

  private void count(Set<Long> touched, long offset, int length) {
    bytes += length;
    for (long page = offset >>> PAGE_BITS; page << PAGE_BITS < offset + length; page++) {
      touched.add(page);
    }
  }
}
