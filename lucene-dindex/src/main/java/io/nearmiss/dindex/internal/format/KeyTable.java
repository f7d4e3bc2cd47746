package io.nearmiss.dindex.internal.format;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.store.DataInput;

/**
 * A stored hash table that files each of a range of terms under one key, which is made of some of
 * the term's symbols. Keys are not stored. An <em>entry</em> is one long: the term's number, below
 * a 44-bit sketch of the whole term, its <em>tag</em>. The tag rules out most terms in a bucket
 * without the cache miss that reading their records would take.
 *
 * @param entries the offset of the entries, which the buckets' starts follow
 * @param size the number of terms
 * @param meanBucketSize the mean, over all terms, of the size of the term's bucket
 * @lucene.internal
 */
public record KeyTable(long entries, int size, int meanBucketSize) {
  static final int TAG_BITS = Long.SIZE - Records.TERM_BITS;

  /** Where the start and end of a key's bucket lie, as two ints. */
  public long slot(long key) {
    return entries + (long) size * Long.BYTES + (long) bucket(key, size) * Integer.BYTES;
  }

  private static int buckets(int size) {
    return size / 2 + 1;
  }

  /** Fibonacci hashing, scaled to the number of buckets by a multiplication. */
  private static int bucket(long key, int size) {
    return (int) ((((key * 0x9E3779B97F4A7C15L) >>> 32) * buckets(size)) >>> 32);
  }

  /** One key for two runs of symbols. */
  static long key(long first, long second) {
    return Long.rotateLeft(first * 0xC2B2AE3D27D4EB4FL, 29) + second;
  }

  static KeyTable read(DataInput meta, int size) throws IOException {
    return new KeyTable(meta.readVLong(), size, meta.readVInt());
  }

  /** Writes tables one after the other, with the same buffers. */
  static final class Writer {
    private final BlockOutput out;
    private final long[] tags;
    private int[] bucketOf = new int[0];

    /** A counting sort's counters, shifted so that they end up as the buckets' starts. */
    private int[] ends = new int[0];

    private long[] sorted = new long[0];
    private int first;
    private int size;
    private int added;

    /** A writer for a block whose terms have these tags by the time they are filed. */
    Writer(BlockOutput out, long[] tags) {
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
        ends = new int[buckets(size) + 2];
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
      for (int i = 0; i < size; i++) {
        sorted[ends[bucketOf[i] + 1]++] = tags[first + i] << Records.TERM_BITS | (first + i);
      }
      out.startArray();
      out.writeLongs(sorted, size);
      out.writeInts(ends, buckets(size) + 1);
      out.meta().writeVInt((int) (squares / size));
    }
  }
}
