package io.nearmiss.closs.internal.candidates;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.cache.CachedBlocks;
import io.nearmiss.sidecar.internal.cache.Reservation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The records of a run of a segment's documents, with their parts. They are plain bytes, so that
 * the cache can keep them in a file. Immutable.
 *
 * <pre>
 * Block = rows:int entryBytes:long partBytes:long entryStart:int^rows Entry^rows Part*
 * Entry = length:vInt row:byte^length (doc + 1):vInt* 0, in the order of the rows' bytes
 * </pre>
 */
final class RecordBlock implements RowSource {
  /** The heap that a block's rows take before they are written. Its parts take a few times more. */
  private static final long MAX_BYTES = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 64);

  private static final int WORKING_FACTOR = 8;

  private final int rows;
  private final IndexInput bytes;
  final List<RowPart> parts;

  private RecordBlock(IndexInput in) throws IOException {
    rows = in.readInt();
    long length = (long) rows * Integer.BYTES + in.readLong();
    long partBytes = in.readLong();
    bytes = in.slice("records", in.getFilePointer(), length);
    parts = RowPart.openAll(in.slice("parts", in.getFilePointer() + length, partBytes));
    in.skipBytes(length + partBytes);
  }

  /** At least one block, in the order of the documents, or null if the cache has no room. */
  static @Nullable List<RecordBlock> build(
      RecordRows records, RowShape shape, Reservation room, Deadline deadline) throws IOException {

    if (!room.borrow(RecordRows.WORKING_BYTES + WORKING_FACTOR * MAX_BYTES)) {
      return null;
    }
    CachedBlocks.Source all =
        new CachedBlocks.Source() {
          private boolean written;

          @Override
          public long next(Deadline until) {
            return written ? CachedBlocks.NO_MORE_BLOCKS : records.reader().maxDoc();
          }

          @Override
          public void write(IndexOutput out, Deadline until) throws IOException {
            writeAll(records, shape, out, until);
            written = true;
          }
        };
    IndexInput in = CachedBlocks.write("records", all, room, deadline).get(0).clone();
    List<RecordBlock> blocks = new ArrayList<>();
    while (in.getFilePointer() < in.length()) {
      blocks.add(new RecordBlock(in));
    }
    return blocks;
  }

  private static void writeAll(
      RecordRows records, RowShape shape, DataOutput out, Deadline deadline) throws IOException {
    RowTable[] table = {new RowTable()};
    records.forEach(
        (row, docs) -> {
          if (table[0].bytes() > MAX_BYTES) {
            write(table[0], shape, out, deadline);
            table[0] = new RowTable();
          }
          table[0].add(row, docs);
        },
        deadline);
    write(table[0], shape, out, deadline);
  }

  private static void write(RowTable table, RowShape shape, DataOutput out, Deadline deadline)
      throws IOException {
    RowTable.SortedTable sorted = table.sorted();
    ByteBuffersDataOutput starts = new ByteBuffersDataOutput();
    ByteBuffersDataOutput entries = new ByteBuffersDataOutput();
    for (int i = 0; i < sorted.size(); i++) {
      BytesRef row = sorted.row(i);
      starts.writeInt(Math.toIntExact(entries.size()));
      entries.writeVInt(row.length);
      entries.writeBytes(row.bytes, row.offset, row.length);
      RowDocs docs = sorted.docs(i);
      for (int doc = docs.nextDoc(); doc != NO_MORE_DOCS; doc = docs.nextDoc()) {
        entries.writeVInt(doc + 1);
      }
      entries.writeVInt(0);
    }
    ByteBuffersDataOutput parts = new ByteBuffersDataOutput();
    RowPartWriter.write(sorted, shape, parts, deadline);
    out.writeInt(sorted.size());
    out.writeLong(entries.size());
    out.writeLong(parts.size());
    for (ByteBuffersDataOutput written : List.of(starts, entries, parts)) {
      written.copyTo(out);
    }
  }

  @Override
  public void forEach(RowVisitor visitor, Deadline deadline) throws IOException {
    Pacer pacer = new Pacer(deadline);
    IndexInput in = bytes.clone();
    BytesRefBuilder scratch = new BytesRefBuilder();
    for (int index = 0; index < rows; index++) {
      pacer.spend(readRow(in, index, scratch).length);
      visitor.visit(scratch.get(), docs(in));
    }
  }

  @Override
  public void forEach(Collection<BytesRef> wanted, RowVisitor visitor, Deadline deadline)
      throws IOException {
    IndexInput in = bytes.clone();
    BytesRefBuilder scratch = new BytesRefBuilder();
    for (BytesRef row : wanted) {
      for (int low = 0, high = rows; low < high; ) {
        int middle = (low + high) >>> 1;
        int order = readRow(in, middle, scratch).compareTo(row);
        if (order == 0) {
          visitor.visit(row, docs(in));
          break;
        } else if (order < 0) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
    }
  }

  /** Leaves the input at the row's documents. */
  private BytesRef readRow(IndexInput in, int index, BytesRefBuilder scratch) throws IOException {
    in.seek((long) index * Integer.BYTES);
    in.seek((long) rows * Integer.BYTES + in.readInt());
    int length = in.readVInt();
    scratch.grow(length);
    scratch.setLength(length);
    in.readBytes(scratch.bytes(), 0, length);
    return scratch.get();
  }

  private static RowDocs docs(IndexInput in) {
    return () -> {
      int stored = in.readVInt();
      return stored == 0 ? NO_MORE_DOCS : stored - 1;
    };
  }
}
