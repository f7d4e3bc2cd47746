package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.util.packed.PackedInts;

/**
 * A stored hash table that files each of a range of terms under one key, which is made of some of
 * the term's symbols. Keys are not stored. An <em>entry</em> has six or eight bytes: the term's
 * number in the table, in as few bits as it takes, and above it as much as fits of a sketch of the
 * whole term, its <em>tag</em>. The tag rules out most terms in a bucket without the cache miss
 * that reading their records would take.
 *
 * @param entries the offset of the entries, which the buckets' starts follow
 * @param entryBytes the same in all tables of a block
 * @param first the number of the first term within the block
 * @param size the number of terms
 * @param meanBucketSize the mean, over all terms, of the size of the term's bucket
 * @lucene.internal
 */
public record KeyTable(long entries, int entryBytes, int first, int size, int meanBucketSize) {
  /** Longer terms flip most bits of a short tag, which then rules few of them out. */
  private static final int LONGEST_FOR_SHORT_ENTRIES = 32;

  static final int SHORT_ENTRY = 6;

  /** Few tables have more terms than these bits can number. */
  private static final int USUAL_TERM_BITS = 16;

  /** The size of a bucket's start in a table of some size. */
  public static int startBytes(int size) {
    return size <= 0xFFFF ? Short.BYTES : Integer.BYTES;
  }

  /** The size of the entries for a block's terms. */
  static int entryBytes(EncodedTerms terms) {
    boolean mostAreShort = terms.first(LONGEST_FOR_SHORT_ENTRIES + 1) > terms.size() / 2;
    return mostAreShort ? SHORT_ENTRY : Long.BYTES;
  }

  static int tagBits(int entryBytes) {
    return entryBytes * Byte.SIZE - USUAL_TERM_BITS;
  }

  /** The bits that hold a term's number in an entry of a table of some size. */
  public static int termBits(int size) {
    return PackedInts.bitsRequired(size - 1);
  }

  /** Where the start and end of a key's bucket lie, side by side. */
  public long slot(long key) {
    return entries + (long) size * entryBytes + (long) bucket(key, size) * startBytes(size);
  }

  /** So many that their starts take a byte for each entry. */
  private static int buckets(int size) {
    return size / startBytes(size) + 1;
  }

  /** Fibonacci hashing, scaled to the number of buckets by a multiplication. */
  private static int bucket(long key, int size) {
    return (int) ((((key * 0x9E3779B97F4A7C15L) >>> 32) * buckets(size)) >>> 32);
  }

  /** One key for two runs of symbols. */
  static long key(long first, long second) {
    return Long.rotateLeft(first * 0xC2B2AE3D27D4EB4FL, 29) + second;
  }

  static KeyTable read(DataInput meta, int entryBytes, int first, int size) throws IOException {
    return new KeyTable(meta.readVLong(), entryBytes, first, size, meta.readVInt());
  }

  /** Writes tables one after the other, with the same buffers. */
  static final class Writer {
    private final BlockOutput out;
    private final int entryBytes;
    private final long[] tags;
    private int[] bucketOf = new int[0];

    /** A counting sort's counters, shifted so that they end up as the buckets' starts. */
    private int[] ends = new int[0];

    private long[] sorted = new long[0];
    private int first;
    private int size;
    private int added;

    /** A writer for a block whose terms have these tags by the time they are filed. */
    Writer(BlockOutput out, int entryBytes, long[] tags) {
      this.entryBytes = entryBytes;
      this.out = out;
      this.tags = tags;
    }

    /** Starts a table for the terms from number {@code first} on. */
    void start(int first, int size) {
      this.first = first;
      this.size = size;
      added = 0;
      if (bucketOf.length < size) {
        bucketOf = new int[size];
        // A smaller table may have more buckets.
        ends = new int[size / Short.BYTES + 3];
        sorted = new long[size];
      }
      Arrays.fill(ends, 0, buckets(size) + 2, 0);
    }

    /** Files the next term. */
    void add(long key) {
      int bucket = bucket(key, size);
      bucketOf[added++] = bucket;
      ends[bucket + 2]++;
    }

    /** Sorts the entries by bucket, and writes the table. */
    void finish() throws IOException {
      assert added == size;
      long squares = 0;
      for (int i = 2; i < buckets(size) + 2; i++) {
        squares += (long) ends[i] * ends[i];
        ends[i] += ends[i - 1];
      }
      int termBits = termBits(size);
      for (int i = 0; i < size; i++) {
        sorted[ends[bucketOf[i] + 1]++] = tags[first + i] << termBits | i;
      }
      out.startArray();
      out.writeLowBytes(i -> sorted[i], size, entryBytes);
      out.writeLowBytes(i -> ends[i], buckets(size) + 1, startBytes(size));
      out.meta().writeVInt((int) (squares / size));
    }
  }
}
