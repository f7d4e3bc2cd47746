package io.nearmiss.closs;

import io.nearmiss.closs.internal.terms.Proposal;
import java.util.List;
import java.util.function.Supplier;

/**
 * A method's proposal to put a value in the cluster of another, and its kind.
 *
 * @param evidence a sentence, which is only made when someone asks
 */
record Link(
    String variant, String target, Kind kind, Supplier<String> evidence, double confidence) {
  Link(String variant, String target, Kind kind, Supplier<String> evidence) {
    this(variant, target, kind, evidence, 1);
  }

  static List<Link> of(Kind kind, List<Proposal> proposals) {
    return proposals.stream()
        .map(
            next ->
                new Link(next.variant(), next.target(), kind, next.evidence(), next.confidence()))
        .toList();
  }
}
