package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.Rarity;
import io.nearmiss.closs.internal.likeness.RowShape;
import java.io.IOException;
import java.util.Arrays;

/**
 * The rough score by which candidates are chosen: the squared weights of the grams that a row
 * shares with the query, summed, over the root of the row's number of grams.
 *
 * <p>It stands in for the cosine, whose denominator needs the weights of all the row's grams. Those
 * change with every document that is added to any shard, while this needs only the query's.
 *
 * @lucene.internal
 */
public final class GramQuery {
  /** A long query is searched by its rarest grams. Their masses then sum to less than 2^16. */
  static final int MAX_GRAMS = 64;

  private static final int MAX_MASS = Character.MAX_VALUE / MAX_GRAMS;

  private static final float[] FACTORS = new float[256];

  static {
    for (int length = 0; length < FACTORS.length; length++) {
      FACTORS[length] = inverseRoot(length);
    }
  }

  final Profile profile;
  final RowShape shape;

  /** The keys of the grams, the rarest first. */
  final int[] keys;

  /** Each gram's squared weight, as an integer so that a sum does not depend on its order. */
  final int[] masses;

  /** The sum of the masses. */
  final int totalMass;

  private final int padding;

  /** Weighs a query's grams. */
  public GramQuery(Profile profile, RowShape shape, Rarity rarity) throws IOException {
    this.profile = profile;
    this.shape = shape;
    // High 32 bits: the mass. Low 32: the key.
    long[] seen = new long[profile.grams().length];
    int count = 0;
    for (int key : profile.grams()) {
      float weight = rarity.weight(key);
      if (weight < rarity.unseen()) {
        long mass = Math.min(MAX_MASS, Math.round(weight * weight));
        seen[count++] = mass << Integer.SIZE | Integer.toUnsignedLong(key);
      }
    }
    Arrays.sort(seen, 0, count);
    keys = new int[Math.min(count, MAX_GRAMS)];
    masses = new int[keys.length];
    int total = 0;
    for (int i = keys.length - 1; i >= 0; i--) {
      keys[i] = (int) seen[count - 1 - i];
      masses[i] = (int) (seen[count - 1 - i] >>> Integer.SIZE);
      total += masses[i];
    }
    totalMass = total;
    padding = profile.grams().length / 2;
  }

  /** A row's rough score, which is 0 if it shares no gram or a cell of it does not agree. */
  public float score(Profile row) {
    int mass = 0;
    for (int i = 0; i < keys.length; i++) {
      mass += Arrays.binarySearch(row.grams(), keys[i]) >= 0 ? masses[i] : 0;
    }
    return mass > 0 && shape.agree(profile, row) ? score(mass, row.grams().length) : 0;
  }

  /** The score of a row of so many grams that shares this mass. */
  float score(int mass, int grams) {
    return mass * factor(grams);
  }

  /**
   * Half of the query's length is added to the row's. That keeps a row of two or three common grams
   * from scoring well, and so lets the search skip those grams.
   */
  float factor(int grams) {
    int length = grams + padding;
    return length < FACTORS.length ? FACTORS[length] : inverseRoot(length);
  }

  private static float inverseRoot(int length) {
    return (float) (1 / Math.sqrt(length));
  }
}
