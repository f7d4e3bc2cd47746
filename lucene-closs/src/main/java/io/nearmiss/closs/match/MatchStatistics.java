package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.likeness.Rarity;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * How many live documents have each gram and word of some rows. The statistics of the same rows on
 * several shards add up to those of the whole collection. Immutable.
 */
public final class MatchStatistics {
  private static final int HEADER_BYTES = Byte.BYTES + Long.BYTES;
  private static final int FEATURE_BYTES = Integer.BYTES + Long.BYTES;

  private final long documents;

  /** The features' keys, in rising order. */
  private final int[] keys;

  private final long[] counts;

  MatchStatistics(long documents, int[] keys, long[] counts) {
    this.documents = documents;
    this.keys = keys;
    this.counts = counts;
  }

  /**
   * The statistics of this shard and another together.
   *
   * @throws IllegalArgumentException unless both are of the same rows
   */
  public MatchStatistics plus(MatchStatistics other) {
    if (!Arrays.equals(keys, other.keys)) {
      throw new IllegalArgumentException(
          "these statistics are of different rows; ask every shard for the same rows, and run one"
              + " version of nearmiss on all");
    }
    long[] sums = new long[counts.length];
    Arrays.setAll(sums, i -> counts[i] + other.counts[i]);
    return new MatchStatistics(documents + other.documents, keys, sums);
  }

  /** These statistics as text that is safe in a URL, for {@link #decode}. */
  public String encode() {
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + keys.length * FEATURE_BYTES);
    bytes.put((byte) MatchSection.INSTANCE.version()).putLong(documents);
    for (int i = 0; i < keys.length; i++) {
      bytes.putInt(keys[i]).putLong(counts[i]);
    }
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
  }

  /**
   * The statistics that {@link #encode} wrote.
   *
   * @throws IllegalArgumentException for any other text
   */
  public static MatchStatistics decode(String text) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
    require(bytes.remaining() % FEATURE_BYTES == HEADER_BYTES);
    require(bytes.get() == MatchSection.INSTANCE.version());
    long documents = bytes.getLong();
    require(documents >= 0);
    int[] keys = new int[bytes.remaining() / FEATURE_BYTES];
    long[] counts = new long[keys.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = bytes.getInt();
      counts[i] = bytes.getLong();
      require(counts[i] >= 0 && (i == 0 || keys[i] > keys[i - 1]));
    }
    return new MatchStatistics(documents, keys, counts);
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException(
          "these are not match statistics of this version; run one version of nearmiss on all"
              + " shards");
    }
  }

  Rarity rarity() {
    float unseen = Rarity.of(0, documents);
    float[] weights = new float[keys.length];
    for (int i = 0; i < keys.length; i++) {
      weights[i] = Rarity.of(counts[i], documents);
    }
    return new Rarity() {
      @Override
      public float weight(int key) {
        int index = Arrays.binarySearch(keys, key);
        if (index < 0) {
          throw new IllegalArgumentException("these statistics are of other rows");
        }
        return weights[index];
      }

      @Override
      public float unseen() {
        return unseen;
      }
    };
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof MatchStatistics other
        && documents == other.documents
        && Arrays.equals(keys, other.keys)
        && Arrays.equals(counts, other.counts);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(keys) + Arrays.hashCode(counts);
  }
}
