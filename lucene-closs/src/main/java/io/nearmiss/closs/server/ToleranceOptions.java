package io.nearmiss.closs.server;

import io.nearmiss.dindex.EditCosts;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;

/** Reads the options that say how near is near, for the servers and the command line alike. */
public final class ToleranceOptions {
  /** The options that it reads. */
  public static final List<String> NAMES =
      List.of(
          "radius", "similarity", "transpositions", "words", "costs", "prefixLength", "asYouType");

  private ToleranceOptions() {}

  /**
   * The {@code radius} or the {@code similarity}, as a tolerance by Levenshtein distance.
   *
   * @param byDefault the result if neither is given
   */
  public static Tolerance bound(RequestOptions options, Tolerance byDefault) {
    if (options.has("radius") && options.has("similarity")) {
      throw new IllegalArgumentException(
          "give either %s or %s, not both"
              .formatted(options.spell("radius"), options.spell("similarity")));
    }
    if (options.has("similarity")) {
      return Tolerance.similarity(options.percentage("similarity"));
    }
    return options.has("radius") ? Tolerance.radius(options.number("radius", 0, 0)) : byDefault;
  }

  /** The distance that {@code transpositions}, {@code words} and the text of {@code costs} give. */
  public static EditDistance distance(RequestOptions options) throws IOException {
    EditDistance distance = EditDistance.LEVENSHTEIN;
    distance = options.flag("transpositions", false) ? distance.withTranspositions() : distance;
    distance = options.flag("words", false) ? distance.overWords() : distance;
    return options.has("costs") ? distance.withCosts(costs(options)) : distance;
  }

  private static EditCosts costs(RequestOptions options) throws IOException {
    try {
      return EditCosts.parse(new StringReader(options.all("costs").get(0)));
    } catch (IllegalArgumentException wrong) {
      throw new IllegalArgumentException(
          options.spell("costs") + " must be the text of a costs file: " + wrong.getMessage(),
          wrong);
    }
  }

  /** A bound with the options' distance, {@code prefixLength} and {@code asYouType}. */
  static Tolerance complete(Tolerance bound, RequestOptions options) throws IOException {
    Tolerance whole =
        bound
            .measuredBy(distance(options))
            .withRequiredPrefix(options.number("prefixLength", 0, 0));
    return options.flag("asYouType", false) ? whole.asPrefix() : whole;
  }
}
