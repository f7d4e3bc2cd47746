package io.nearmiss.closs;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.sidecar.Checkpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns links into clusters, in the links' order and under the user's decisions. */
final class Assembly {
  private final Vocabulary vocabulary;
  private final Method method;
  private final Groups groups;

  /** For each value, the link that took it into a cluster. */
  private final Map<String, Link> joinedBy = new HashMap<>();

  /** For each value that others were linked to, the first such link. */
  private final Map<String, Link> attracted = new HashMap<>();

  private final Clusters clusters;

  Assembly(Vocabulary vocabulary, Method method, Decisions decisions, List<Link> links)
      throws IOException {
    this.vocabulary = vocabulary;
    this.method = method;
    groups = decisions.newGroups();
    Set<String> placed = placedByUser();
    for (Link link : links) {
      Checkpoint.INTERRUPTS.check();
      // A value that the user has placed must not drag its new cluster into its old one.
      boolean overruled = placed.contains(link.variant()) && link.kind() != Kind.SPACING_OR_CASE;
      if (!overruled && groups.join(link.variant(), link.target())) {
        joinedBy.putIfAbsent(link.variant(), link);
        attracted.putIfAbsent(link.target(), link);
      }
    }
    List<Cluster> found = new ArrayList<>();
    for (List<String> members : groups.all()) {
      Checkpoint.INTERRUPTS.check();
      String canonical = canonicalOf(members);
      List<Variant> variants = new ArrayList<>();
      for (String member : members) {
        int index = vocabulary.indexOf(member);
        if (index >= 0 && !member.equals(canonical)) {
          int distance = EditDistance.LEVENSHTEIN.between(member, canonical);
          Kind kind = reason(member, canonical).kind();
          variants.add(new Variant(member, vocabulary.count(index), distance, kind));
        }
      }
      if (!variants.isEmpty() && (variants.size() > 1 || isNamed(canonical))) {
        found.add(new Cluster(canonical, vocabulary.count(canonical), variants));
      }
    }
    clusters = new Clusters(found);
  }

  Clusters clusters() {
    return clusters;
  }

  /** Whether the user's decisions allow two values in one cluster. */
  boolean mayJoin(String a, String b) {
    return groups.mayJoin(a, b);
  }

  /** The link that explains why a variant is with its canonical value. */
  Link reason(String variant, String canonical) {
    Link link = joinedBy.get(variant);
    if (link == null) {
      // The links pointed here, but another member names the cluster.
      link = joinedBy.get(canonical);
    }
    if (link == null || (link.kind() == Kind.SPACING_OR_CASE && !sameButSpacing(link, variant))) {
      return new Link(variant, canonical, Kind.DECISION, () -> "a decision puts them together");
    }
    return link;
  }

  private static boolean sameButSpacing(Link link, String variant) {
    return Spelling.unspaced(Spelling.folded(link.target()))
        .equals(Spelling.unspaced(Spelling.folded(variant)));
  }

  private boolean isNamed(String canonical) {
    return vocabulary.indexOf(canonical) >= 0 || groups.pinned(canonical) != null;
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
    @Nullable String pinned = groups.pinned(members.get(0));
    if (pinned != null) {
      return pinned;
    }
    Comparator<String> better =
        Comparator.comparingLong((String member) -> vocabulary.count(member))
            .thenComparing(member -> vocabulary.indexOf(member) >= 0);
    return Collections.max(members, better.thenComparing(Vocabulary.ORDER.reversed()));
  }
}
