package io.nearmiss.cli.clusters;

import static io.nearmiss.closs.Spelling.best;
import static io.nearmiss.closs.Spelling.tidy;

import io.nearmiss.cli.sources.Occurrences.Spelling;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clustering;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Decision;
import io.nearmiss.closs.Explanation;
import io.nearmiss.closs.Explanation.Verdict;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Outcomes;
import io.nearmiss.closs.Suggestion;
import io.nearmiss.closs.Variant;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.lucene.util.IOFunction;

/**
 * A clustering of a tally's terms, told in its values as they were typed. The two differ only where
 * the source ignores differences: then all spellings of a term are in one cluster.
 */
public final class TypedClusters {
  private static final int ABSENT_SHOWN = 5;

  private final Tally tally;
  private final Clusterer clusterer;
  private final Guidance guidance;
  private final IOFunction<Clustering, Clustering> accept;
  private final Clustering clustering;
  private final boolean hasAccepted;

  /** What keeps values together when an outcome moves one of them. */
  private final List<UnaryOperator<String>> families;

  /** The spellings that decisions and known values give to terms. */
  private final Map<String, String> decided = new HashMap<>();

  private final Outcomes outcomes;
  private final Vocabulary mentioned;
  private final Clusters proposed;
  private final Clusters clusters;

  /**
   * Finds the clusters.
   *
   * @param accept applies the suggestions that the user has asked for
   */
  public TypedClusters(
      Tally tally,
      Clusterer clusterer,
      Guidance guidance,
      IOFunction<Clustering, Clustering> accept)
      throws IOException {
    this.tally = tally;
    this.clusterer = clusterer;
    this.guidance = guidance;
    this.accept = accept;
    List<String> known = new ArrayList<>();
    guidance.known().forEach(line -> known.addAll(tally.rules().values(line)));
    Clustering unaccepted =
        clusterer
            .withKnownValues(known.stream().map(tally::term).toList())
            .withDecisions(decisions().rulesAbout(tally))
            .cluster(tally.terms());
    clustering = accept.apply(unaccepted);
    hasAccepted = !clustering.equals(unaccepted);
    Clusters before = unaccepted.clusters();
    families = List.of(tally::term, value -> before.canonical(tally.term(value)));
    if (tally.rules().folds()) {
      known.forEach(value -> decided.putIfAbsent(tally.term(value), value));
    }
    noteSpellingsOfRules();
    proposed = tally.rules().folds() ? unfolded() : clustering.clusters();
    outcomes = decisions().outcomesAbout(tally);
    mentioned = tally.occurring(outcomes.ends().keySet());
    clusters = outcomes.applyTo(proposed, mentioned, families);
  }

  private void noteSpellingsOfRules() {
    for (Decision decision : decisions().rules()) {
      for (String value : decision.values()) {
        String term = tally.term(value);
        if (decision.verb() == Decision.Verb.CANONICAL) {
          decided.put(term, tally.rules().composed(value));
        } else if (spellings(term).isEmpty()) {
          decided.putIfAbsent(term, tally.rules().composed(value));
        }
      }
    }
  }

  /** The clusters. */
  public Clusters clusters() {
    return clusters;
  }

  /** What the user should know before trusting the clusters, a line each. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (!hasAccepted && clustering.countsGiveNoEvidence()) {
      warnings.add(
          "nearly all values occur about equally often, so their counts give little evidence of"
              + " typos; the suggestions similar and shortened need none: see them with cluster"
              + " --suggestions, and apply them with --accept, or name a column with --counts");
    }
    List<String> absent = new ArrayList<>();
    clustering.absentDecidedValues().forEach(term -> absent.add(decided.getOrDefault(term, term)));
    // A value need not occur if the method proposed it, or if others become it.
    Set<String> wanted = new HashSet<>();
    outcomes.targets().forEach((value, target) -> wanted.add(value.equals(target) ? "" : target));
    outcomes.targets().keySet().stream()
        .filter(value -> !mentioned.contains(value) && !wanted.contains(value))
        .filter(value -> proposed.find(value).isEmpty())
        .forEach(absent::add);
    if (!absent.isEmpty()) {
      String some =
          absent.stream()
              .limit(ABSENT_SHOWN)
              .map(value -> "\"" + value + "\"")
              .collect(Collectors.joining(", "));
      String more =
          absent.size() > ABSENT_SHOWN ? " and " + (absent.size() - ABSENT_SHOWN) + " more" : "";
      warnings.add(
          "%s has decisions about values that do not occur: %s%s"
              .formatted(decisions().file(), some, more));
    }
    return warnings;
  }

  /** The likely merges of some kinds that were not applied. */
  public List<Suggestion> suggestions(Set<Kind> kinds) throws IOException {
    return outcomes.open(proposedSuggestions(kinds), clusters, mentioned);
  }

  /** The same for the {@link #proposed} clusters. */
  List<Suggestion> proposedSuggestions(Set<Kind> kinds) throws IOException {
    return clustering.suggestions(kinds).stream().map(this::shown).toList();
  }

  /** Why a value is where it is. */
  public Explanation explain(String value) throws IOException {
    List<String> values = tally.rules().values(value);
    if (values.size() != 1 || tally.term(values.get(0)).isBlank()) {
      throw new IllegalArgumentException(
          "\"%s\" is not one value under %s; name one"
              .formatted(value, String.join(" ", tally.rules().options())));
    }
    Explanation found = clustering.explain(tally.term(values.get(0)));
    Explanation typed =
        new Explanation(
            values.get(0),
            found.count(),
            found.graph(),
            found.border(),
            proposed.find(shown(found.value())),
            found.neighbors().stream().map(this::shown).toList());
    return outcomes.revise(typed, clusters);
  }

  /** The evidence that put a variant in its cluster. */
  String why(Variant variant) {
    String term = tally.term(variant.term());
    return clustering.clusters().canonical(term).equals(term)
        ? "they are equal under " + String.join(" ", tally.rules().options())
        : clustering.why(term);
  }

  /** The number of distinct terms. */
  public int size() {
    return tally.terms().size();
  }

  /** The values that were clustered. */
  public Tally tally() {
    return tally;
  }

  TypedDecisions decisions() {
    return guidance.decisions();
  }

  Outcomes outcomes() {
    return outcomes;
  }

  /** The clusters before the outcomes were laid over them. */
  Clusters proposed() {
    return proposed;
  }

  /** Whom each variant of a proposed cluster follows, unless an outcome mentions it. */
  Map<String, String> leaders(Cluster cluster) {
    return Outcomes.leaders(cluster, families);
  }

  /** What the same run gives with some of its rules, and with no outcome. */
  TypedClusters withOnly(List<Decision> rules) throws IOException {
    TypedDecisions fewer = new TypedDecisions(decisions().file(), rules);
    return new TypedClusters(tally, clusterer, new Guidance(fewer, guidance.known()), accept);
  }

  /** The clustering of the terms. */
  Clustering ofTerms() {
    return clustering;
  }

  private Clusters unfolded() {
    List<Cluster> typed = new ArrayList<>();
    for (Cluster cluster : clustering.clusters().list()) {
      unfold(cluster.canonical(), cluster.variants(), typed);
    }
    for (String term : tally.spellings().keySet()) {
      if (clustering.clusters().find(term).isEmpty()) {
        unfold(term, List.of(), typed);
      }
    }
    return new Clusters(typed);
  }

  private void unfold(String term, List<Variant> others, List<Cluster> into) {
    String canonical = shown(term);
    long count = 0;
    List<Variant> variants = new ArrayList<>();
    for (Spelling spelling : spellings(term)) {
      if (spelling.value().equals(canonical)) {
        count = spelling.count();
      } else {
        variants.add(new Variant(spelling.value(), spelling.count(), 0, Kind.SPACING_OR_CASE));
      }
    }
    for (Variant other : others) {
      for (Spelling spelling : spellings(other.term())) {
        variants.add(
            new Variant(spelling.value(), spelling.count(), other.distance(), other.kind()));
      }
    }
    if (!variants.isEmpty()) {
      into.add(new Cluster(canonical, count, variants));
    }
  }

  /** The spelling that stands for a term. */
  private String shown(String term) {
    if (!tally.rules().folds() || decided.containsKey(term)) {
      return decided.getOrDefault(term, term);
    }
    List<Spelling> candidates = new ArrayList<>(spellings(term));
    if (candidates.isEmpty()) {
      // The term is one of its variants without the stray spaces.
      clustering.clusters().find(term).stream()
          .flatMap(cluster -> cluster.variants().stream())
          .flatMap(variant -> spellings(variant.term()).stream())
          .filter(spelling -> tally.term(tidy(spelling.value())).equals(term))
          .forEach(candidates::add);
    }
    if (candidates.isEmpty()) {
      return term;
    }
    Map<String, Long> counts = new HashMap<>();
    candidates.forEach(spelling -> counts.put(spelling.value(), spelling.count()));
    String best = best(counts.keySet(), value -> counts.getOrDefault(value, 0L));
    boolean alone = spellings(term).size() == 1 && clustering.clusters().find(term).isEmpty();
    return !alone && tally.term(tidy(best)).equals(term) ? tidy(best) : best;
  }

  private Suggestion shown(Suggestion of) {
    return new Suggestion(
        of.kind(),
        shown(of.variant()),
        of.count(),
        shown(of.canonical()),
        of.canonicalCount(),
        of.distance(),
        of.why(),
        of.confidence());
  }

  private Verdict shown(Verdict of) {
    return new Verdict(
        shown(of.term()), of.count(), of.distance(), of.overlap(), of.together(), of.why());
  }

  private List<Spelling> spellings(String term) {
    return tally.spellings().getOrDefault(term, List.of());
  }
}
