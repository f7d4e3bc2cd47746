package io.nearmiss.cli.sources;

import io.nearmiss.cli.sources.Occurrences.Spelling;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Variant;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Turns clusters of a source's terms into clusters of its values as they were typed. */
public final class TypedClusters {
  private TypedClusters() {}

  /**
   * The clusters by impact. Where the source ignores differences, the spellings of one term are
   * together, and the canonical value is the canonical term's most frequent spelling.
   */
  public static List<Cluster> of(Source source, Vocabulary terms, Clusters clusters)
      throws IOException {
    if (!source.rules().folds()) {
      return clusters.list();
    }
    Occurrences occurrences = new Occurrences(source);
    List<Cluster> typed = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      String term = terms.term(i);
      if (clusters.canonical(term).equals(term)) {
        List<Variant> others = clusters.find(term).map(Cluster::variants).orElse(List.of());
        List<Variant> members =
            spellings(new Variant(term, terms.count(i), 0, Kind.SPACING_OR_CASE), occurrences);
        for (Variant other : others) {
          members.addAll(spellings(other, occurrences));
        }
        Variant canonical = members.remove(0);
        if (!members.isEmpty()) {
          typed.add(new Cluster(canonical.term(), canonical.count(), members));
        }
      }
    }
    typed.sort(Comparator.comparingLong(Cluster::impact).reversed());
    return typed;
  }

  private static List<Variant> spellings(Variant folded, Occurrences occurrences)
      throws IOException {
    List<Variant> variants = new ArrayList<>();
    for (Spelling spelling : occurrences.spellings(folded.term())) {
      variants.add(
          new Variant(spelling.value(), spelling.count(), folded.distance(), folded.kind()));
    }
    variants.sort(Comparator.comparingLong(Variant::count).reversed());
    return variants;
  }
}
