package io.nearmiss.closs;

import io.nearmiss.closs.Explanation.Verdict;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.EditDistance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The {@link Decisions} that say what becomes of a value: {@code becomes} and {@code keep}.
 * Immutable.
 *
 * <p>They do not steer a method, but are laid over the clusters that it has proposed. So whoever
 * knows those clusters can tell the result without running the method, as the review page does. The
 * whole rule has two steps:
 *
 * <ol>
 *   <li>A value that no outcome mentions goes where its {@link #leaders leader} goes, or stays if
 *       it has none.
 *   <li>A value that one mentions follows the {@code becomes} lines as far as they lead.
 * </ol>
 *
 * <p>With {@code becomes NYC New York}, the typo {@code NYCC} follows its leader {@code NYC} to
 * {@code New York}. Without that line both are back where they were.
 */
public final class Outcomes {
  /** The evidence for what an outcome has merged. */
  public static final String WHY_TOGETHER = "a decision puts them together";

  static final String WHY_APART = "a decision keeps them apart";

  private final Map<String, String> targets;

  /** For each value that is mentioned, where the lines lead. */
  private final Map<String, String> ends = new HashMap<>();

  /** Takes each value's target, which is itself if it is kept. They form no circle. */
  Outcomes(Map<String, String> targets) {
    this.targets = Collections.unmodifiableMap(new LinkedHashMap<>(targets));
    targets.keySet().forEach(this::findEnd);
  }

  private void findEnd(String start) {
    List<String> passed = new ArrayList<>();
    String value = start;
    while (!ends.containsKey(value)) {
      String next = targets.getOrDefault(value, value);
      if (next.equals(value)) {
        ends.put(value, value);
      }
      passed.add(value);
      value = next;
    }
    String end = ends.get(value);
    passed.forEach(each -> ends.put(each, end));
  }

  /** For each value that has a line, the value that it becomes, or itself if it is kept. */
  public Map<String, String> targets() {
    return targets;
  }

  /** For each value on either side of a line, the value at which the lines end. */
  public Map<String, String> ends() {
    return Collections.unmodifiableMap(ends);
  }

  /**
   * Each variant of a cluster with its leader, in the cluster's order. The leader is the first
   * member that differs from it only in case or stray spaces, or else the first that shares a
   * family with it, or else the canonical value. It always comes before the variant.
   *
   * @param families each gives a key that closely related values share; the closest comes first
   */
  public static Map<String, String> leaders(Cluster cluster, List<UnaryOperator<String>> families) {
    List<UnaryOperator<String>> keys = new ArrayList<>(families);
    keys.add(0, ValueForms::caseless);
    List<Map<String, String>> firstByKey = new ArrayList<>();
    keys.forEach(key -> firstByKey.add(new HashMap<>()));
    Map<String, String> leaders = new LinkedHashMap<>();
    for (String member : cluster.terms()) {
      String leader = cluster.canonical();
      for (int i = keys.size() - 1; i >= 0; i--) {
        String first = firstByKey.get(i).putIfAbsent(keys.get(i).apply(member), member);
        leader = first == null ? leader : first;
      }
      leaders.put(member, leader);
    }
    leaders.remove(cluster.canonical());
    return leaders;
  }

  /**
   * The clusters that these outcomes make of the proposed ones.
   *
   * @param values has at least those mentioned values that occur
   * @param families as for {@link #leaders}
   */
  public Clusters applyTo(
      Clusters proposed, Vocabulary values, List<UnaryOperator<String>> families) {
    if (targets.isEmpty()) {
      return proposed;
    }
    List<Cluster> clusters = new ArrayList<>();
    Regrouping moved = new Regrouping();
    for (Cluster cluster : proposed.list()) {
      if (cluster.terms().stream().noneMatch(ends::containsKey)) {
        clusters.add(cluster);
        continue;
      }
      String canonical = cluster.canonical();
      Map<String, String> names = new HashMap<>();
      names.put(canonical, ends.getOrDefault(canonical, canonical));
      leaders(cluster, families)
          .forEach(
              (value, leader) -> names.put(value, ends.getOrDefault(value, names.get(leader))));
      if (!ends.containsKey(canonical)) {
        moved.add(canonical, cluster.count(), canonical);
      }
      for (Variant variant : cluster.variants()) {
        String name = names.getOrDefault(variant.term(), canonical);
        if (name.equals(canonical)) {
          moved.addUnchanged(variant, canonical);
        } else if (!ends.containsKey(variant.term())) {
          moved.add(variant.term(), variant.count(), name);
        }
      }
    }
    ends.forEach(
        (value, end) -> {
          boolean unchanged = !value.equals(end) && proposed.canonical(value).equals(end);
          if (!unchanged && values.contains(value)) {
            moved.add(value, values.count(value), end);
          }
        });
    moved.addClustersTo(clusters);
    return new Clusters(clusters);
  }

  /** The members of the clusters that outcomes touch, under their new canonical values. */
  private static final class Regrouping {
    private final Map<String, List<Variant>> variants = new HashMap<>();
    private final Map<String, Long> canonicalCounts = new HashMap<>();

    void add(String value, long count, String canonical) {
      if (value.equals(canonical)) {
        canonicalCounts.put(value, count);
      } else {
        int distance = EditDistance.LEVENSHTEIN.between(value, canonical);
        addUnchanged(new Variant(value, count, distance, Kind.DECISION), canonical);
      }
    }

    void addUnchanged(Variant variant, String canonical) {
      variants.computeIfAbsent(canonical, absent -> new ArrayList<>()).add(variant);
    }

    void addClustersTo(List<Cluster> clusters) {
      variants.forEach(
          (canonical, members) ->
              clusters.add(
                  new Cluster(canonical, canonicalCounts.getOrDefault(canonical, 0L), members)));
    }
  }

  /**
   * The suggestions that are still open, about the clusters as they are now.
   *
   * @param suggestions those for the proposed clusters
   * @param clusters what {@link #applyTo} made of them
   * @param values as it was given
   */
  public List<Suggestion> open(List<Suggestion> suggestions, Clusters clusters, Vocabulary values) {
    if (targets.isEmpty()) {
      return suggestions;
    }
    List<Suggestion> open = new ArrayList<>();
    for (Suggestion next : suggestions) {
      String canonical = ends.getOrDefault(next.canonical(), next.canonical());
      if (!targets.containsKey(next.variant()) && !canonical.equals(next.variant())) {
        long lone = ends.containsKey(canonical) ? values.count(canonical) : next.canonicalCount();
        open.add(
            new Suggestion(
                next.kind(),
                next.variant(),
                total(clusters, next.variant(), next.count()),
                canonical,
                total(clusters, canonical, lone),
                EditDistance.LEVENSHTEIN.between(next.variant(), canonical),
                next.why(),
                next.confidence()));
      }
    }
    return List.copyOf(open);
  }

  private static long total(Clusters clusters, String canonical, long ifAlone) {
    return clusters
        .find(canonical)
        .map(cluster -> TermTable.sum(cluster.count(), cluster.impact()))
        .orElse(ifAlone);
  }

  /** An explanation of the proposed clusters, made true of those that {@link #applyTo} gave. */
  public Explanation revise(Explanation proposed, Clusters clusters) {
    if (targets.isEmpty()) {
      return proposed;
    }
    String canonical = clusters.canonical(proposed.value());
    List<Verdict> verdicts = new ArrayList<>();
    for (Verdict old : proposed.neighbors()) {
      boolean together = clusters.canonical(old.term()).equals(canonical);
      String why = together == old.together() ? old.why() : together ? WHY_TOGETHER : WHY_APART;
      verdicts.add(
          new Verdict(old.term(), old.count(), old.distance(), old.overlap(), together, why));
    }
    return new Explanation(
        proposed.value(),
        proposed.count(),
        proposed.graph(),
        proposed.border(),
        clusters.find(proposed.value()),
        verdicts);
  }
}
