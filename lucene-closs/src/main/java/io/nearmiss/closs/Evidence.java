package io.nearmiss.closs;

import io.nearmiss.dindex.Neighbor;
import java.util.Locale;

/** The reasons to take a word for a typo of a centre, each in bits of odds. */
record Evidence(
    String word,
    long count,
    Neighbor centre,
    Slip.Form form,
    double counts,
    double length,
    double position,
    double habit,
    double crowd,
    double novelty,
    double carelessness) {

  double total() {
    return counts + length + form.evidence + position + habit + crowd + novelty + carelessness;
  }

  Evidence withoutNovelty() {
    return new Evidence(
        word, count, centre, form, counts, length, position, habit, crowd, 0, carelessness);
  }

  String describe(double threshold) {
    return String.format(
            Locale.ROOT,
            "\"%s\" (%d) as a typo of \"%s\" (%d) has evidence %.1f where %.1f is needed: ",
            word,
            count,
            centre.term(),
            centre.count(),
            total(),
            threshold)
        + String.format(Locale.ROOT, "counts %+.1f", counts)
        + part("length", length)
        + part(form.description, form.evidence)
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

  /** The same on every machine, which {@link Math#log} is not. */
  static double log2(double x) {
    return StrictMath.log(x) / 0.6931471805599453;
  }
}
