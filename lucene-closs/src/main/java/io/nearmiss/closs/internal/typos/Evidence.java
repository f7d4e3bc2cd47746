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

  String describe(double threshold) {
    return String.format(
            Locale.ROOT,
            "\"%s\" (%d) as a typo of \"%s\" (%d) has evidence %.1f where %.1f is needed: ",
            word(),
            clues.count(),
            centre().term(),
            centre().count(),
            total(),
            threshold)
        + String.format(Locale.ROOT, "counts %+.1f", counts)
        + part("length", length)
        + part(clues.form().description, form)
        + part("near the word's start or end", position)
        + part(habit < 0 ? "more like grammar than typing here" : "a usual slip here", habit)
        + part("common words nearby", crowd)
        + part("letters in an order that no common word has", novelty)
        + part(
            carelessness < 0 ? "few typos in this text" : "many typos in this text", carelessness);
  }

  private static String part(String name, double bits) {
    return Math.abs(bits) < 0.05 ? "" : String.format(Locale.ROOT, ", %s %+.1f", name, bits);
  }
}
