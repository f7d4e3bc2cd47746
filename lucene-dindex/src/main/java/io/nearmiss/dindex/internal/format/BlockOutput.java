package io.nearmiss.dindex.internal.format;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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

  void writeInts(int[] values, int count) throws IOException {
    for (int from = 0; from < count; from += buffer.capacity() / Integer.BYTES) {
      int step = Math.min(count - from, buffer.capacity() / Integer.BYTES);
      buffer.asIntBuffer().put(values, from, step);
      out.writeBytes(buffer.array(), step * Integer.BYTES);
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
