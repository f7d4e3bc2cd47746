package io.nearmiss.closs;

import io.nearmiss.closs.internal.terms.TermTable;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Clusters that share no value, with the way from a value to its cluster. Immutable. */
public final class Clusters {
  private record Ranked(long impact, Cluster cluster) {}

  private final List<Cluster> byImpact;
  private final Map<String, Cluster> byTerm = new HashMap<>();

  /**
   * Takes clusters in any order.
   *
   * @throws IllegalArgumentException if a value occurs twice
   */
  public Clusters(Collection<Cluster> clusters) {
    byImpact =
        clusters.stream()
            .map(cluster -> new Ranked(cluster.impact(), cluster))
            .sorted(
                Comparator.comparingLong(Ranked::impact)
                    .reversed()
                    .thenComparing(ranked -> ranked.cluster.canonical(), TermTable.ORDER))
            .map(Ranked::cluster)
            .toList();
    for (Cluster cluster : clusters) {
      put(cluster.canonical(), cluster);
      cluster.variants().forEach(variant -> put(variant.term(), cluster));
    }
  }

  private void put(String term, Cluster cluster) {
    if (byTerm.put(term, cluster) != null) {
      throw new IllegalArgumentException("\"" + term + "\" is in the clusters twice");
    }
  }

  /** All clusters, by falling impact and then by their canonical values' code points. */
  public List<Cluster> list() {
    return byImpact;
  }

  /** The cluster that holds a value, as its canonical one or as a variant. */
  public Optional<Cluster> find(String term) {
    return Optional.ofNullable(byTerm.get(term));
  }

  /** The canonical value of a value's cluster, or the value itself if it is in none. */
  public String canonical(String term) {
    Cluster cluster = byTerm.get(term);
    return cluster == null ? term : cluster.canonical();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Clusters that && byImpact.equals(that.byImpact);
  }

  @Override
  public int hashCode() {
    return byImpact.hashCode();
  }

  @Override
  public String toString() {
    return byImpact.toString();
  }
}
