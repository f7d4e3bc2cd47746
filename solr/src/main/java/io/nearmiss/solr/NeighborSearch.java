package io.nearmiss.solr;

import io.nearmiss.dindex.EditCosts;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.solr.common.params.ModifiableSolrParams;

/** A range or nearest search, as the query parser and the handler both take it. */
final class NeighborSearch {
  static final List<String> PARAMETERS =
      List.of(
          "radius",
          "similarity",
          "nearest",
          "transpositions",
          "words",
          "costs",
          "prefixLength",
          "asYouType");

  private static final int DEFAULT_RADIUS = 2;
  private static final int ALL = Integer.MAX_VALUE;

  final TermField field;
  final String text;
  final Tolerance tolerance;

  /** How many of the nearest terms are wanted. */
  final int k;

  private final Options options;
  private final Caps caps;

  /**
   * Reads a search.
   *
   * @param text the user's text, already folded by {@link TermField#asTerm}
   */
  NeighborSearch(TermField field, String text, Options options, Caps caps) throws IOException {
    this.field = field;
    this.text = caps.checkLength(text);
    this.options = options;
    this.caps = caps;
    k =
        options.has("nearest")
            ? caps.nearest().check("nearest", options.number("nearest", 1, 1))
            : ALL;
    tolerance = shaped(options.has("similarity") ? similarity() : radius());
  }

  boolean isNearest() {
    return k != ALL;
  }

  private Tolerance radius() {
    int most = caps.radius().most();
    int byDefault = isNearest() ? most : Math.min(DEFAULT_RADIUS, most);
    return Tolerance.radius(caps.radius().check("radius", options.number("radius", 0, byDefault)));
  }

  private Tolerance similarity() {
    if (options.has("radius")) {
      throw new IllegalArgumentException("give a radius or a similarity, not both");
    }
    String typed = options.required("similarity", "a percentage");
    if (!typed.matches("\\d{1,3}(\\.\\d{1,9})?%?")) {
      throw options.wrong("similarity", "a percentage, such as 85 or 92.5");
    }
    BigDecimal percent = new BigDecimal(typed.replace("%", ""));
    if (!typed.endsWith("%") && percent.signum() > 0 && percent.compareTo(BigDecimal.ONE) <= 0) {
      // Lucene's and Solr's own similarities run from 0 to 1.
      throw options.wrong("similarity", "a percentage, such as 85 rather than 0.85");
    }
    Tolerance similar = Tolerance.similarity(percent);
    double share = percent.doubleValue() / 100;
    double widestRadius = text.codePointCount(0, text.length()) * (1 - share) / share;
    caps.radius().check("the radius that this similarity allows", (int) widestRadius);
    return similar;
  }

  private Tolerance shaped(Tolerance bound) throws IOException {
    EditDistance distance = EditDistance.LEVENSHTEIN;
    distance = options.flag("transpositions", false) ? distance.withTranspositions() : distance;
    distance = options.flag("words", false) ? distance.overWords() : distance;
    String costs = options.get("costs");
    if (costs != null) {
      caps.queryLength().check("the length of costs", costs.length());
      distance = distance.withCosts(parse(costs));
    }
    Tolerance shaped =
        bound.measuredBy(distance).withRequiredPrefix(options.number("prefixLength", 0, 0));
    return options.flag("asYouType", false) ? shaped.asPrefix() : shaped;
  }

  private static EditCosts parse(String costs) throws IOException {
    try {
      return EditCosts.parse(new StringReader(costs));
    } catch (IllegalArgumentException wrong) {
      throw new IllegalArgumentException(
          "costs must be the text of a costs file: " + wrong.getMessage(), wrong);
    }
  }

  /** The question from which a shard reads the same search. */
  ModifiableSolrParams question() {
    ModifiableSolrParams question = field.question(ShardAnswers.Topic.NEIGHBORS);
    question.add(options.only(PARAMETERS));
    question.set("text", text);
    return question;
  }

  /**
   * One shard's neighbours.
   *
   * @param withTies whether a nearest search goes on to every term as near as the k-th. No shard's
   *     k-th is nearer than the collection's, so the sums then decide the ties as in one index.
   */
  List<Neighbor> run(TermSearcher searcher, boolean withTies) throws IOException {
    if (!isNearest()) {
      return gather(searcher, tolerance, term -> true);
    }
    List<Neighbor> nearest = searcher.nearest(text, k, tolerance);
    if (!withTies || nearest.size() < k) {
      return nearest;
    }
    Tolerance asFar = shaped(Tolerance.radius(nearest.get(k - 1).distance()));
    return gather(searcher, asFar, tolerance.matcher(text));
  }

  private List<Neighbor> gather(TermSearcher searcher, Tolerance within, Predicate<String> wanted)
      throws IOException {
    List<Neighbor> found = new ArrayList<>();
    searcher.forEachWithin(
        text,
        within,
        neighbor -> {
          if (wanted.test(neighbor.term())) {
            found.add(neighbor);
            checkSize(found.size());
          }
        });
    return found;
  }

  void checkSize(int terms) {
    if (terms > caps.terms().most()) {
      throw new IllegalArgumentException(
          (isNearest() ? "more terms tie for the nearest" : "more terms match")
              + " than "
              + caps.terms()
              + ": give a smaller radius");
    }
  }
}
