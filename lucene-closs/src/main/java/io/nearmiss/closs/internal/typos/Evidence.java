package io.nearmiss.closs.internal.typos;

import io.nearmiss.dindex.Neighbor;
import java.util.Locale;

/**
 * The reasons to take a word for a typo of a centre, each in bits: some clues, weighed.
 *
 * @lucene.internal
 */
public record Evidence(
    Clues clues,
    double counts,
    double length,
    double form,
    double position,
    double habit,
    double crowd,
    double novelty,
    double carelessness) {

  /** The evidence at which a word is as often a typo as not. */
  private static final double EVEN_BITS = 12.2;

  /** The word that may be a typo. */
  public String word() {
    return clues.word();
  }

  /** The word that it may be a typo of. */
  public Neighbor centre() {
    return clues.centre();
  }

  /** What the threshold is compared with. */
  public double total() {
    return counts + length + form + position + habit + crowd + novelty + carelessness;
  }

  /** About how often a word with this much evidence is a typo, on labelled text. */
  public double confidence() {
    return 1 / (1 + StrictMath.pow(2, EVEN_BITS - total()));
  }

  /** As a sentence, with the bits that the rest of the word's value adds. */
  public String describe(double threshold, double context) {
    return String.format(
            Locale.ROOT,
            "\"%s\" (%d) as a typo of \"%s\" (%d) has evidence %.1f where %.1f is needed: ",
            word(),
            clues.count(),
            centre().term(),
            centre().count(),
            total() + context,
            threshold)
        + String.format(Locale.ROOT, "counts %+.1f", counts)
        + part("length", length)
        + part(clues.form().description, form)
        + part("near the word's start or end", position)
        + part(habit < 0 ? "more like grammar than typing here" : "a usual slip here", habit)
        + part("common words nearby", crowd)
        + part("letters in an order that no common word has", novelty)
        + part(
            carelessness < 0 ? "few typos in this text" : "many typos in this text", carelessness)
        + part("the rest of the value agrees", context);
  }

  private static String part(String name, double bits) {
    return Math.abs(bits) < 0.05 ? "" : String.format(Locale.ROOT, ", %s %+.1f", name, bits);
  }
}
