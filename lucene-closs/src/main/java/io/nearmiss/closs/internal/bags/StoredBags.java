package io.nearmiss.closs.internal.bags;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.TermBlock;
import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One part of a {@code BagSection}, whose comment has the layout.
 *
 * <p>A search uses prefix filtering. A term that shares at least k of a bag's n grams must hold one
 * of any n - k + 1 of them, so only the holders of the rarest so many are candidates. Each
 * candidate's own list of grams then gives its exact overlap.
 *
 * @lucene.internal
 */
public final class StoredBags {
  private final int termCount;
  private final int gramCount;
  private final IndexInput offsets;
  private final IndexInput records;

  /** Opens the part at the input's position, and moves past it. */
  public StoredBags(IndexInput in) throws IOException {
    termCount = Damage.readCount(in, "the number of terms");
    gramCount = Damage.readCount(in, "the number of grams");
    int recordBytes = Damage.readCount(in, "the length of the records");
    offsets = in.slice("offsets", in.getFilePointer(), (termCount + (long) gramCount) * 4);
    records = in.slice("records", in.getFilePointer() + offsets.length(), recordBytes);
    in.skipBytes(offsets.length() + recordBytes);
  }

  /** Writes the bags of the terms from {@code first} on. */
  public static void write(NumberedBags bags, TermBlock terms, int first, DataOutput out)
      throws IOException {
    ByteBuffersDataOutput offsets = new ByteBuffersDataOutput();
    ByteBuffersDataOutput records = new ByteBuffersDataOutput();
    BytesRef bytes = new BytesRef();
    for (int term = 0; term < bags.size(); term++) {
      offsets.writeInt((int) records.size());
      int[] grams = bags.gramsOf(term);
      records.writeVInt(grams.length);
      for (int gram : grams) {
        records.writeVInt(gram);
      }
      writeBytes(terms.term(first + term, bytes), records);
    }
    int[][] holders = bags.invert();
    int[] byKey = bags.keys().sort();
    for (int rank = 0; rank < holders.length; rank++) {
      int gram = byKey[rank];
      offsets.writeInt((int) records.size());
      writeBytes(bags.keys().get(gram, bytes), records);
      records.writeVInt(gram);
      records.writeVInt(holders[gram].length);
      int previous = 0;
      for (int term : holders[gram]) {
        records.writeVInt(term - previous);
        previous = term;
      }
    }
    out.writeVInt(bags.size());
    out.writeVInt(holders.length);
    out.writeVInt((int) records.size());
    offsets.copyTo(out);
    records.copyTo(out);
  }

  private static void writeBytes(BytesRef bytes, DataOutput out) throws IOException {
    out.writeVInt(bytes.length);
    out.writeBytes(bytes.bytes, bytes.offset, bytes.length);
  }

  /** The terms that share at least {@code least} grams, from 1, with a bag. */
  public OverlapCursor overlapping(SortedGrams bag, int least, Deadline deadline)
      throws IOException {
    return new Overlapping(bag, least, deadline);
  }

  private record Gram(int number, int holders, long holdersStart) {}

  private final class Overlapping extends OverlapCursor {
    private final IndexInput offsetsIn = offsets.clone();
    private final IndexInput in = records.clone();
    private final BytesRefBuilder bytes = new BytesRefBuilder();
    private final FixedBitSet wanted = new FixedBitSet(gramCount);
    private final DocIdSetIterator candidates;
    private final int least;

    Overlapping(SortedGrams bag, int least, Deadline deadline) throws IOException {
      super(deadline);
      this.least = least;
      List<BytesRef> keys = new ArrayList<>();
      bag.forEachKey(key -> keys.add(BytesRef.deepCopyOf(key)));
      List<Gram> grams = new ArrayList<>();
      for (BytesRef key : keys) {
        Gram gram = find(key);
        if (gram != null) {
          grams.add(gram);
          wanted.set(gram.number);
        }
      }
      // A match cannot have all of its shared grams among the least - 1 commonest.
      grams.sort(Comparator.comparingInt(Gram::holders));
      FixedBitSet holders = new FixedBitSet(termCount);
      for (Gram gram : grams.subList(0, Math.max(0, grams.size() - least + 1))) {
        deadline.check();
        in.seek(gram.holdersStart);
        for (int i = 0, holder = 0; i < gram.holders; i++) {
          holder += in.readVInt();
          holders.set(holder);
        }
      }
      candidates = new BitSetIterator(holders, 0);
    }

    private @Nullable Gram find(BytesRef key) throws IOException {
      for (int low = 0, high = gramCount - 1; low <= high; ) {
        int middle = (low + high) >>> 1;
        seekRecord(termCount + middle);
        int order = readBytes().compareTo(key);
        if (order == 0) {
          return new Gram(in.readVInt(), in.readVInt(), in.getFilePointer());
        } else if (order < 0) {
          low = middle + 1;
        } else {
          high = middle - 1;
        }
      }
      return null;
    }

    @Override
    public boolean next() throws IOException {
      while (candidates.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
        step();
        seekRecord(candidates.docID());
        overlap = 0;
        for (int left = in.readVInt(); left > 0; left--) {
          overlap += wanted.get(in.readVInt()) ? 1 : 0;
        }
        if (overlap >= least) {
          term = readBytes();
          return true;
        }
      }
      return false;
    }

    private void seekRecord(int record) throws IOException {
      offsetsIn.seek(record * 4L);
      in.seek(offsetsIn.readInt());
    }

    private BytesRef readBytes() throws IOException {
      int length = Damage.readVInt(in, "a length", 0, IndexWriter.MAX_TERM_LENGTH);
      bytes.grow(length);
      bytes.setLength(length);
      in.readBytes(bytes.bytes(), 0, length);
      return bytes.get();
    }
  }
}
