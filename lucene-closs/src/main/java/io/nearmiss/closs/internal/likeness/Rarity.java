package io.nearmiss.closs.internal.likeness;

import java.io.IOException;

/**
 * Weighs features by their inverse document frequency.
 *
 * @lucene.internal
 */
public interface Rarity {
  /** The weight of a feature, by its key. */
  float weight(int key) throws IOException;

  /** The weight of a feature that no document has, which is the greatest. */
  float unseen();

  /** One more than the number of documents that have a feature of this weight. */
  default double documentsOf(float weight) {
    return StrictMath.exp(unseen() - weight);
  }

  /** The weight, from 1 up, of a feature that {@code count} of all the documents have. */
  static float of(long count, long documents) {
    // StrictMath gives every shard the same bits.
    return (float) (StrictMath.log((1.0 + documents) / (1.0 + Math.min(count, documents))) + 1);
  }
}
