package io.nearmiss.closs;

import io.nearmiss.closs.internal.guarded.GuardedMethod;
import io.nearmiss.closs.internal.suggestions.BareValues;
import io.nearmiss.closs.internal.suggestions.SimilarValues;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Proposes merges between the clusters and lone values that the guarded method left. */
final class SuggestionFinder {
  private static final Comparator<Suggestion> SUREST_FIRST =
      Comparator.comparingDouble(Suggestion::confidence)
          .reversed()
          .thenComparing(Suggestion::kind)
          .thenComparing(Comparator.comparingLong(Suggestion::count).reversed())
          .thenComparing(Suggestion::variant, TermTable.ORDER);

  private final ClusterSettings settings;
  private final GuardedMethod guarded;
  private final Assembly assembly;

  /** The values that cleaning would leave, each with the count of all that it stands for. */
  private final TermTable cleaned;

  SuggestionFinder(
      ClusterSettings settings, TermTable values, GuardedMethod guarded, Assembly assembly) {
    this.settings = settings;
    this.guarded = guarded;
    this.assembly = assembly;
    TermTable.Builder builder = new TermTable.Builder();
    for (int ord = 0; ord < values.size(); ord++) {
      builder.add(assembly.clusters().canonical(values.term(ord)), values.count(ord));
    }
    cleaned = builder.build();
  }

  /**
   * A value is offered once, by the surest kind that finds it, and never against a decision or in a
   * circle.
   */
  List<Suggestion> find(Set<Kind> kinds) throws IOException {
    Set<String> offered = new HashSet<>();
    ConstrainedGroups suggested = new ConstrainedGroups();
    List<Suggestion> suggestions = new ArrayList<>();
    for (Link link : links(kinds)) {
      Deadline.INTERRUPTS.check();
      String variant = assembly.clusters().canonical(link.variant());
      String target = assembly.clusters().canonical(link.target());
      // Likeness holds both ways, but a typo does not.
      if (settings.known.contains(variant) && link.kind() != Kind.LIKELY_TYPO) {
        String known = variant;
        variant = target;
        target = known;
      }
      if (link.confidence() >= settings.minConfidence
          && !settings.known.contains(variant)
          && !suggested.areJoined(variant, target)
          && assembly.mayJoin(variant, target)
          && offered.add(variant)) {
        suggested.join(variant, target);
        suggestions.add(
            new Suggestion(
                link.kind(),
                variant,
                cleaned.count(variant),
                target,
                cleaned.count(target),
                EditDistance.LEVENSHTEIN.between(variant, target),
                link.evidence().get(),
                link.confidence()));
      }
    }
    suggestions.sort(SUREST_FIRST);
    return List.copyOf(suggestions);
  }

  /** The surest kind first. */
  private List<Link> links(Set<Kind> kinds) throws IOException {
    BareValues bare = new BareValues(settings.known.weigh(cleaned));
    List<Link> links = new ArrayList<>();
    if (kinds.contains(Kind.PUNCTUATION)) {
      links.addAll(Link.of(Kind.PUNCTUATION, bare.equal()));
    }
    if (kinds.contains(Kind.LIKELY_TYPO)) {
      links.addAll(
          Link.of(
              Kind.LIKELY_TYPO,
              guarded.likelyTypos(settings.minConfidence, settings.newWorkers())));
    }
    if (kinds.contains(Kind.SIMILAR) || kinds.contains(Kind.SHORTENED)) {
      SimilarValues alike =
          SimilarValues.among(
              bare.best(), guarded.hasFlatCounts(), settings.minConfidence, settings.newWorkers());
      links.addAll(Link.of(Kind.SIMILAR, alike.similar()));
      links.addAll(Link.of(Kind.SHORTENED, alike.shortened()));
      links.removeIf(link -> !kinds.contains(link.kind()));
    }
    return links;
  }
}
