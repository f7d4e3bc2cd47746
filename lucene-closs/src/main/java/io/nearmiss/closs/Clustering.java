package io.nearmiss.closs;

import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.internal.guarded.GuardedMethod;
import io.nearmiss.closs.internal.terms.TermTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The clusters of a vocabulary, with the reasons for them and suggestions for more. Thread-safe.
 */
public final class Clustering {
  private final ClusterSettings settings;
  private final TermTable vocabulary;
  private final @Nullable GuardedMethod guarded;
  private final List<Link> links;
  private final Assembly assembly;

  /** The clusters before any suggestion was accepted. Their members leave a larger one together. */
  private final Clusters unaccepted;

  private final Outcomes outcomes;
  private final Clusters clusters;
  private @Nullable Explainer explainer;

  Clustering(
      ClusterSettings settings,
      TermTable vocabulary,
      @Nullable GuardedMethod guarded,
      List<Link> links)
      throws IOException {
    this(settings, vocabulary, guarded, links, null);
  }

  private Clustering(
      ClusterSettings settings,
      TermTable vocabulary,
      @Nullable GuardedMethod guarded,
      List<Link> links,
      @Nullable Clusters unaccepted)
      throws IOException {
    this.settings = settings;
    this.vocabulary = vocabulary;
    this.guarded = guarded;
    this.links = links;
    assembly = new Assembly(vocabulary, settings, links);
    this.unaccepted = unaccepted == null ? assembly.clusters() : unaccepted;
    outcomes = settings.decisions.outcomes();
    clusters =
        outcomes.applyTo(
            assembly.clusters(), new Vocabulary(vocabulary), List.of(this.unaccepted::canonical));
  }

  /** The clusters. A value that is alone is in none. */
  public Clusters clusters() {
    return clusters;
  }

  /**
   * Whether nearly all values occur about equally often, so that the guarded method can find few
   * typos. The suggestions {@link Kind#SIMILAR} and {@link Kind#SHORTENED} need no counts.
   */
  public boolean countsGiveNoEvidence() {
    return guarded != null && guarded.hasFlatCounts();
  }

  /** The suggestions of all kinds. */
  public List<Suggestion> suggestions() throws IOException {
    return suggestions(Kind.SUGGESTED);
  }

  /**
   * Likely merges of some kinds, the most confident first. Only the guarded method makes any. They
   * are computed by this call, and {@link Kind#SIMILAR} and {@link Kind#SHORTENED} take a search
   * for each value.
   *
   * @throws IllegalArgumentException if a kind is not among {@link Kind#SUGGESTED}
   */
  public List<Suggestion> suggestions(Set<Kind> kinds) throws IOException {
    return outcomes.open(proposedSuggestions(kinds), clusters, new Vocabulary(vocabulary));
  }

  /** Those for the clusters as the method proposed them, before any outcome. */
  private List<Suggestion> proposedSuggestions(Set<Kind> kinds) throws IOException {
    if (!Kind.SUGGESTED.containsAll(kinds)) {
      throw new IllegalArgumentException(
          "the kinds of suggestion are "
              + String.join(", ", Kind.SUGGESTED.stream().map(Kind::label).toList()));
    }
    return guarded == null || kinds.isEmpty()
        ? List.of()
        : new SuggestionFinder(settings, vocabulary, guarded, assembly).find(kinds);
  }

  /** The clustering with all suggestions of some kinds applied, as far as the decisions allow. */
  public Clustering accepting(Set<Kind> kinds) throws IOException {
    List<Link> more = new ArrayList<>(links);
    for (Suggestion next : proposedSuggestions(kinds)) {
      more.add(new Link(next.variant(), next.canonical(), next.kind(), next::why));
    }
    return more.size() == links.size()
        ? this
        : new Clustering(settings, vocabulary, guarded, more, unaccepted);
  }

  /**
   * The evidence that put a variant in its cluster, as a sentence.
   *
   * @throws IllegalArgumentException if the value is no cluster's variant
   */
  public String why(String variant) {
    String canonical = clusters().canonical(variant);
    if (canonical.equals(variant)) {
      throw new IllegalArgumentException("\"" + variant + "\" is no cluster's variant");
    }
    return assembly.clusters().canonical(variant).equals(canonical)
        ? assembly.reason(variant, canonical).evidence().get()
        : Outcomes.WHY_TOGETHER;
  }

  /**
   * The values in decisions that neither occur nor name a cluster. They may be mistyped, or from
   * other data.
   */
  public List<String> absentDecidedValues() {
    Set<String> absent = new LinkedHashSet<>();
    settings.decisions.list().forEach(decision -> absent.addAll(decision.values()));
    absent.removeIf(value -> vocabulary.ordOf(value) >= 0 || clusters().find(value).isPresent());
    // A value without its stray spaces need not occur, and a decision may have undone its cluster.
    links.forEach(link -> absent.remove(link.target()));
    return List.copyOf(absent);
  }

  /**
   * The proximity graphs of any texts among the vocabulary's terms, drawn on the clusterer's
   * threads. Each takes time in proportion to the vocabulary's size.
   */
  public List<ProximityGraph> proximityGraphs(List<String> values) throws IOException {
    return explainer().graphs(values);
  }

  /** The border in a graph: GPC's for that method, and otherwise CLOSS's. */
  public Border border(ProximityGraph graph) {
    return settings.border(graph);
  }

  /** A value's graph, border and cluster, and why each neighbour is in or out. */
  public Explanation explain(String value) throws IOException {
    return outcomes.revise(explainer().explain(value), clusters);
  }

  private synchronized Explainer explainer() throws IOException {
    if (explainer == null) {
      explainer = new Explainer(settings, vocabulary, guarded, assembly);
    }
    return explainer;
  }
}
