package io.nearmiss.closs;

import io.nearmiss.closs.gram.QGramBag;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Proposes merges between the clusters and lone values that the guarded method left. */
final class Suggester {
  private static final Comparator<Suggestion> BY_KIND_THEN_IMPACT =
      Comparator.comparing(Suggestion::kind)
          .thenComparing(Comparator.comparingLong(Suggestion::count).reversed())
          .thenComparing(Suggestion::variant, Vocabulary.ORDER);

  private static final double LEAST_SHARE = 0.6;

  private final Clusterer clusterer;
  private final GuardedMethod guarded;
  private final Assembly assembly;

  /** Each cluster's canonical value or lone value, with the count of all that it stands for. */
  private final Vocabulary heads;

  /** Heads that differ only in punctuation or accents. */
  private final Map<String, List<String>> headsByKey = new LinkedHashMap<>();

  /** One form without punctuation for each such set of heads, and the head that it came from. */
  private final Vocabulary bare;

  private final Map<String, String> headByBare = new HashMap<>();

  Suggester(Clusterer clusterer, Vocabulary values, GuardedMethod guarded, Assembly assembly)
      throws IOException {
    this.clusterer = clusterer;
    this.guarded = guarded;
    this.assembly = assembly;
    Vocabulary.Builder builder = Vocabulary.builder();
    for (int i = 0; i < values.size(); i++) {
      builder.add(assembly.clusters().canonical(values.term(i)), values.count(i));
    }
    heads = builder.build();
    for (String head : heads.terms()) {
      Deadline.INTERRUPTS.check();
      headsByKey.computeIfAbsent(key(head), absent -> new ArrayList<>(1)).add(head);
    }
    // Values made of punctuation alone have nothing in common.
    headsByKey.remove("");
    Vocabulary.Builder bareBuilder = Vocabulary.builder();
    for (List<String> alike : headsByKey.values()) {
      Deadline.INTERRUPTS.check();
      String best = best(alike);
      String text = Spelling.bare(best);
      headByBare.put(text, best);
      alike.forEach(head -> bareBuilder.add(text, heads.count(head)));
    }
    bare = bareBuilder.build();
  }

  /** Equal for values that differ only in case, spacing, punctuation or accents. */
  static String key(String value) {
    return Spelling.unspaced(Spelling.bare(value));
  }

  /** A value is offered once, by the surest kind that finds it, and never against a decision. */
  List<Suggestion> suggest(Set<Kind> kinds) throws IOException {
    List<Link> links = new ArrayList<>();
    if (kinds.contains(Kind.PUNCTUATION)) {
      headsByKey.values().forEach(alike -> linkToBest(alike, links));
    }
    if (kinds.contains(Kind.LIKELY_TYPO)) {
      links.addAll(guarded.typoLinks(Kind.LIKELY_TYPO));
    }
    if (kinds.contains(Kind.SIMILAR)) {
      addSimilar(links);
    }
    if (kinds.contains(Kind.SHORTENED)) {
      addShortened(links);
    }
    Set<String> offered = new HashSet<>();
    List<Suggestion> suggestions = new ArrayList<>();
    for (Link link : links) {
      Deadline.INTERRUPTS.check();
      String variant = assembly.clusters().canonical(link.variant());
      String target = assembly.clusters().canonical(link.target());
      if (!variant.equals(target) && assembly.mayJoin(variant, target) && offered.add(variant)) {
        suggestions.add(
            new Suggestion(
                link.kind(),
                variant,
                heads.count(variant),
                target,
                heads.count(target),
                EditDistance.LEVENSHTEIN.between(variant, target),
                link.evidence().get()));
      }
    }
    suggestions.sort(BY_KIND_THEN_IMPACT);
    return List.copyOf(suggestions);
  }

  private String best(List<String> alike) {
    return alike.size() == 1 ? alike.get(0) : Spelling.best(alike, heads::count);
  }

  private void linkToBest(List<String> alike, List<Link> links) {
    String best = best(alike);
    for (String head : alike) {
      links.add(
          new Link(
              head,
              best,
              Kind.PUNCTUATION,
              () -> "they differ only in punctuation, spacing or accents"));
    }
  }

  /** CLOSS over the values without punctuation, with the most frequent as the first centres. */
  private void addSimilar(List<Link> links) throws IOException {
    try (Workers workers = clusterer.newWorkers()) {
      for (Link link :
          clusterer.borderMethod(bare.terms(), Kind.SIMILAR).links(bare::count, workers)) {
        // The border of a short value lets in strangers that share little more than an ending.
        if (shareMostGrams(link.variant(), link.target())) {
          addBare(link, links);
        }
      }
    }
  }

  private boolean shareMostGrams(String a, String b) {
    QGramBag first = new QGramBag(a, clusterer.gramSize());
    QGramBag second = new QGramBag(b, clusterer.gramSize());
    return 2 * first.overlap(second) >= LEAST_SHARE * (first.size() + second.size());
  }

  private void addShortened(List<Link> links) throws IOException {
    for (Link link : Shortenings.of(bare)) {
      addBare(link, links);
    }
  }

  private void addBare(Link link, List<Link> links) {
    if (Spelling.haveSameSigns(link.variant(), link.target())) {
      String variant = headByBare.getOrDefault(link.variant(), link.variant());
      String target = headByBare.getOrDefault(link.target(), link.target());
      links.add(new Link(variant, target, link.kind(), link.evidence()));
    }
  }
}
