package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.likeness.FeatureKind;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.Rarity;
import io.nearmiss.closs.internal.likeness.RowShape;
import java.io.IOException;
import java.util.Arrays;

/**
 * The rough score by which candidates are chosen: the <em>mass</em>, or squared weight, of the
 * features that a row shares with the query, over the root of the row's length. It stands in for
 * the cosine, whose denominator would need the weights of all the row's grams.
 *
 * <p>Reading every feature's postings would take time in proportion to the list. So only the
 * query's <em>leads</em> are read, which are its rarest features, and a row with no lead is no
 * candidate. How many of the other grams a row has is guessed from its {@link RowSketch}. Leads are
 * chosen by counts over all segments and shards, so the score does not depend on those.
 *
 * @lucene.internal
 */
public final class GramQuery {
  /** The most leads. Their masses then sum to less than 2^16. */
  static final int MAX_LEADS = 64;

  private static final int MAX_MASS = Character.MAX_VALUE / MAX_LEADS;

  /** The rarest features lead for as long as they have so many documents together. */
  private static final int LEAD_DOCUMENTS = 2000;

  /**
   * Where no feature is rare, only several together tell rows apart. So features also lead until
   * their weights add up to this. It is twice what singles out one row in a million, as grams
   * overlap and some are misspelled.
   */
  private static final float LEAST_WEIGHT = 28;

  /** Typos make rare grams, which must not crowd out the words that are spelled right. */
  private static final int RAREST_WORDS = 2;

  /** Words and ends lead out of turn only if at most an eighth of the documents have them. */
  private static final float TOO_COMMON = Rarity.of(0, 7);

  /** Ends repeat what grams say, and are there to be found rather than to count. */
  private static final float ENDS_SHARE = 0.3f;

  private static final float[] INVERSE_ROOTS = new float[2 * RowSketch.MAX_LENGTH];

  static {
    for (int length = 1; length < INVERSE_ROOTS.length; length++) {
      INVERSE_ROOTS[length] = (float) (1 / Math.sqrt(length));
    }
  }

  final Profile profile;
  final RowShape shape;

  /** The keys of the leads, the rarest first. */
  final int[] keys;

  /** Each lead's mass, as an integer so that a sum does not depend on its order. */
  final int[] masses;

  /** The sketch's bits of the grams that are no leads, and the mass that each bit stands for. */
  private final long otherBits;

  private final float massPerBit;
  private final int padding;

  /** Weighs a query's features, and chooses the leads. */
  public GramQuery(Profile profile, RowShape shape, Rarity rarity) throws IOException {
    this.profile = profile;
    this.shape = shape;
    int[] leads = new int[MAX_LEADS];
    int[] leadMasses = new int[MAX_LEADS];
    int count = 0;
    long bits = 0;
    float otherMass = 0;
    double documents = 0;
    float weights = 0;
    int words = 0;
    long[] seen = byRisingWeight(profile.features(), rarity);
    for (int i = seen.length - 1; i >= 0; i--) {
      int key = (int) seen[i];
      float weight = Float.intBitsToFloat((int) (seen[i] >>> Integer.SIZE));
      FeatureKind kind = FeatureKind.of(key);
      documents += documents > LEAD_DOCUMENTS ? 0 : rarity.documentsOf(weight);
      boolean inTurn = documents <= LEAD_DOCUMENTS || weights < LEAST_WEIGHT;
      boolean favoured =
          kind == FeatureKind.ENDS || (kind == FeatureKind.WORD && ++words <= RAREST_WORDS);
      if (count < MAX_LEADS && (inTurn || (favoured && weight >= TOO_COMMON))) {
        leads[count] = key;
        float mass = weight * weight * (kind == FeatureKind.ENDS ? ENDS_SHARE : 1);
        leadMasses[count++] = Math.min(MAX_MASS, (int) Math.ceil(mass));
        // Ends share keys, so even a misspelled one seems to be there, and rare.
        weights += kind == FeatureKind.ENDS ? 0 : weight;
      } else if (kind == FeatureKind.GRAM) {
        bits |= RowSketch.bitOf(key);
        otherMass += weight * weight;
      }
    }
    keys = Arrays.copyOf(leads, count);
    masses = Arrays.copyOf(leadMasses, count);
    otherBits = bits;
    massPerBit = otherMass / Math.max(1, Long.bitCount(bits));
    padding = Math.min(profile.grams().size(), RowSketch.MAX_LENGTH) / 2;
  }

  /** The features that some document has. High 32 bits: the weight. Low 32: the key. */
  private static long[] byRisingWeight(int[] features, Rarity rarity) throws IOException {
    long[] seen = new long[features.length];
    int count = 0;
    for (int key : features) {
      float weight = rarity.weight(key);
      if (weight < rarity.unseen()) {
        seen[count++] =
            (long) Float.floatToIntBits(weight) << Integer.SIZE | Integer.toUnsignedLong(key);
      }
    }
    Arrays.sort(seen, 0, count);
    return Arrays.copyOf(seen, count);
  }

  /** A row's rough score, which is 0 if it has no lead or a cell of it does not agree. */
  public float score(Profile row) {
    int[] features = row.features();
    int mass = 0;
    for (int i = 0; i < keys.length; i++) {
      mass += Arrays.binarySearch(features, keys[i]) >= 0 ? masses[i] : 0;
    }
    return mass > 0 && shape.agree(profile, row) ? score(mass, RowSketch.of(row)) : 0;
  }

  /**
   * The score of a row whose leads have this mass. Half of the query's length is added to the
   * row's, which keeps a row of two or three common grams from scoring well.
   */
  float score(int mass, long sketch) {
    return (mass + massPerBit * Long.bitCount(sketch & otherBits))
        * INVERSE_ROOTS[RowSketch.length(sketch) + padding];
  }
}
