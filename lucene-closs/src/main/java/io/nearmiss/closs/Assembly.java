package io.nearmiss.closs;

import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns links into clusters, in the links' order and under the user's decisions. */
final class Assembly {
  private final TermTable vocabulary;
  private final Method method;
  private final ConstrainedGroups groups;

  /**
   * For each value, the link that took it into a cluster. These form trees, which explain a merge.
   */
  private final Map<String, Link> joinedBy = new HashMap<>();

  private final Clusters clusters;

  Assembly(TermTable vocabulary, ClusterSettings settings, List<Link> links) throws IOException {
    this.vocabulary = vocabulary;
    method = settings.method;
    groups = settings.decisions.newGroups();
    settings.known.nameTheirGroups(groups);
    Set<String> placed = placedByUser();
    for (Link link : settings.known.addLinksTo(links, vocabulary)) {
      Deadline.INTERRUPTS.check();
      // A value that the user has placed must not drag its new cluster into its old one.
      boolean overruled = placed.contains(link.variant()) && link.kind() != Kind.SPACING_OR_CASE;
      boolean mendsKnown =
          link.kind() == Kind.TYPO && settings.known.contains(groups.canonical(link.variant()));
      if (!overruled
          && !mendsKnown
          && !groups.areJoined(link.variant(), link.target())
          && groups.join(link.variant(), link.target())) {
        joinedBy.put(rootOf(link.variant()), link);
      }
    }
    List<Cluster> found = Collections.synchronizedList(new ArrayList<>());
    List<List<String>> all = groups.all();
    settings
        .newWorkers()
        .forEachJob(
            "forming clusters",
            all.size(),
            (worker, i) -> clusterOf(all.get(i)).ifPresent(found::add));
    clusters = new Clusters(found);
  }

  private Optional<Cluster> clusterOf(List<String> members) {
    String canonical = canonicalOf(members);
    List<Variant> variants = variantsOf(canonical, members);
    boolean occursOrIsWanted = occurs(canonical) || groups.canonical(canonical) != null;
    return variants.size() >= (occursOrIsWanted ? 1 : 2)
        ? Optional.of(new Cluster(canonical, vocabulary.count(canonical), variants))
        : Optional.empty();
  }

  Clusters clusters() {
    return clusters;
  }

  /** Whether the user's decisions allow two values in one cluster. */
  boolean mayJoin(String a, String b) {
    return groups.mayJoin(a, b);
  }

  /** The link that best explains why two members of a cluster are together. */
  Link reason(String member, String other) {
    if (!rootOf(member).equals(rootOf(other))) {
      return new Link(member, other, Kind.DECISION, () -> Outcomes.WHY_TOGETHER);
    }
    List<Link> up = linksFrom(member);
    List<Link> down = linksFrom(other);
    List<Link> between = new ArrayList<>(up);
    between.addAll(down);
    between.removeIf(link -> up.contains(link) && down.contains(link));
    // Kinds are declared from the surest on, and a chain is as weak as its weakest link.
    return Collections.max(between, Comparator.comparing(Link::kind));
  }

  private List<Link> linksFrom(String value) {
    List<Link> links = new ArrayList<>(2);
    for (Link link = joinedBy.get(value); link != null; link = joinedBy.get(link.target())) {
      links.add(link);
    }
    return links;
  }

  private String rootOf(String value) {
    List<Link> links = linksFrom(value);
    return links.isEmpty() ? value : links.get(links.size() - 1).target();
  }

  private List<Variant> variantsOf(String canonical, List<String> members) {
    List<Variant> variants = new ArrayList<>();
    for (String member : members) {
      int ord = vocabulary.ordOf(member);
      if (ord >= 0 && !member.equals(canonical)) {
        int distance = EditDistance.LEVENSHTEIN.between(member, canonical);
        Kind kind = reason(member, canonical).kind();
        variants.add(new Variant(member, vocabulary.count(ord), distance, kind));
      }
    }
    return variants;
  }

  private boolean occurs(String value) {
    return vocabulary.ordOf(value) >= 0;
  }

  /** All values of "together" decisions, but for the one that leads each group. */
  private Set<String> placedByUser() {
    Set<String> placed = new HashSet<>();
    for (List<String> members : groups.all()) {
      placed.addAll(members);
      placed.remove(canonicalOf(members));
    }
    return placed;
  }

  private String canonicalOf(List<String> members) {
    String decided = groups.canonical(members.get(0));
    if (decided != null) {
      return decided;
    }
    if (method == Method.GUARDED) {
      return ValueForms.best(members.stream().filter(this::hasNoTypo).toList(), vocabulary::count);
    }
    return Collections.max(
        members,
        Comparator.comparingLong((String member) -> vocabulary.count(member))
            .thenComparing(this::occurs)
            .thenComparing(TermTable.ORDER.reversed()));
  }

  private boolean hasNoTypo(String member) {
    return linksFrom(member).stream().allMatch(link -> link.kind() == Kind.SPACING_OR_CASE);
  }
}
