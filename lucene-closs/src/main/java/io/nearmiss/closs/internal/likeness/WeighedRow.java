package io.nearmiss.closs.internal.likeness;

import java.io.IOException;

/**
 * A row with the weights of its words and grams, which are looked up once however many rows it is
 * compared with. Immutable.
 *
 * @lucene.internal
 */
public final class WeighedRow {
  final Profile profile;
  final float[] wordWeights;

  /** The squared weight of each gram, and their sum. */
  private final float[] gramMasses;

  private final double mass;

  /** Weighs a row. */
  public WeighedRow(Profile profile, Rarity rarity) throws IOException {
    this.profile = profile;
    wordWeights = new float[profile.words.length];
    for (int i = 0; i < wordWeights.length; i++) {
      wordWeights[i] = rarity.weight(profile.words[i].key());
    }
    gramMasses = new float[profile.grams().size()];
    double sum = 0;
    for (int i = 0; i < gramMasses.length; i++) {
      float weight = rarity.weight(profile.grams().key(i));
      gramMasses[i] = weight * weight;
      sum += gramMasses[i];
    }
    mass = sum;
  }

  /** The cosine of the two rows' weighted grams. */
  float cosine(WeighedRow other) {
    double shared = 0;
    for (int i = 0; i < gramMasses.length; i++) {
      shared += other.profile.grams().contains(profile.grams().key(i)) ? gramMasses[i] : 0;
    }
    return (float) (shared / Math.sqrt(mass * other.mass));
  }
}
