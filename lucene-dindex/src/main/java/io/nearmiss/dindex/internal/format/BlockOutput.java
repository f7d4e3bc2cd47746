package io.nearmiss.dindex.internal.format;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntToLongFunction;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexOutput;

/** Writes a block's arrays in bulk, and keeps its metadata for the end. */
final class BlockOutput {
  private final IndexOutput out;
  private final Deadline deadline;
  private final long start;
  private final ByteBuffersDataOutput meta = new ByteBuffersDataOutput();
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);

  BlockOutput(IndexOutput out, Deadline deadline) {
    this.out = out;
    this.deadline = deadline;
    start = out.getFilePointer();
  }

  DataOutput meta() {
    return meta;
  }

  DataOutput data() {
    return out;
  }

  long position() {
    return out.getFilePointer() - start;
  }

  /** Starts an array at a multiple of 8, and notes its offset in the metadata. */
  void startArray() throws IOException {
    check();
    out.alignFilePointer(Long.BYTES);
    meta.writeVLong(position());
  }

  void writeLongs(long[] values, int count) throws IOException {
    for (int from = 0; from < count; from += buffer.capacity() / Long.BYTES) {
      int step = Math.min(count - from, buffer.capacity() / Long.BYTES);
      buffer.asLongBuffer().put(values, from, step);
      out.writeBytes(buffer.array(), step * Long.BYTES);
    }
  }

  /** Writes so many of the lowest bytes of each long. */
  void writeLowBytes(IntToLongFunction values, int count, int bytes) throws IOException {
    int perBuffer = buffer.capacity() / Long.BYTES;
    for (int from = 0; from < count; from += perBuffer) {
      int step = Math.min(count - from, perBuffer);
      for (int i = 0; i < step; i++) {
        buffer.putLong(i * bytes, values.applyAsLong(from + i));
      }
      out.writeBytes(buffer.array(), step * bytes);
    }
  }

  void check() throws IOException {
    deadline.check();
  }

  void finish() throws IOException {
    long metaOffset = position();
    meta.copyTo(out);
    out.writeLong(metaOffset);
  }
}
