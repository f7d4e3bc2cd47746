package io.nearmiss.cli.clusters;

import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Decision;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The decisions that a page is made with, in the form in which the page can change them.
 *
 * <p>The page cannot run the method, so it could not take back a rule. The column is therefore
 * clustered again without the rules, and each difference is restated as an outcome. Laid over those
 * clusters, the outcomes give what the whole file gave. Only rules about a value that the column
 * lacks stay rules, and the page passes them on as they are.
 */
final class EarlierDecisions {
  private final TypedClusters decided;
  private final List<Decision> passedOn = new ArrayList<>();
  private final TypedClusters proposal;
  private final Map<String, String> targets;

  EarlierDecisions(TypedClusters decided) throws IOException {
    this.decided = decided;
    List<Decision> restated = new ArrayList<>();
    for (Decision rule : decided.decisions().rules()) {
      (rule.values().stream().allMatch(this::isInColumn) ? restated : passedOn).add(rule);
    }
    proposal = restated.isEmpty() ? decided : decided.withOnly(passedOn);
    targets = new LinkedHashMap<>(decided.outcomes().targets());
    if (!restated.isEmpty()) {
      stateDifferences();
      restated.forEach(this::stateAnyway);
    }
  }

  /** The run whose proposed clusters and suggestions the page shows. */
  TypedClusters proposal() {
    return proposal;
  }

  /** The outcomes: what each value becomes, which is itself if it is kept. */
  Map<String, String> targets() {
    return targets;
  }

  /** The rules that stay rules. */
  List<Decision> passedOn() {
    return passedOn;
  }

  private boolean isInColumn(String value) {
    Tally tally = decided.tally();
    return tally.terms().contains(tally.term(value))
        || decided.proposed().find(tally.rules().composed(value)).isPresent();
  }

  /** A value needs a line only if it does not end where its leader does. */
  private void stateDifferences() {
    Clusters proposed = proposal.proposed();
    for (Cluster cluster : proposed.list()) {
      stateUnlessItEndsAt(cluster.canonical(), cluster.canonical());
      proposal.leaders(cluster).forEach((value, leader) -> stateUnlessItEndsAt(value, end(leader)));
    }
    for (Cluster cluster : decided.clusters().list()) {
      cluster.terms().stream()
          .filter(value -> proposed.find(value).isEmpty())
          .forEach(value -> stateUnlessItEndsAt(value, value));
    }
  }

  private void stateUnlessItEndsAt(String value, String expected) {
    if (!end(value).equals(expected)) {
      state(value, end(value));
    }
  }

  /** A rule that changes nothing today is a decision too, and the page must show it as one. */
  private void stateAnyway(Decision rule) {
    List<String> values = rule.values().stream().map(this::spelling).toList();
    if (rule.verb() == Decision.Verb.TOGETHER) {
      for (String value : values) {
        String canonical = proposal.proposed().canonical(value);
        if (!canonical.equals(value)
            && !end(value).equals(value)
            && end(canonical).equals(end(value))) {
          state(value, canonical);
        }
      }
      return;
    }
    String first = end(values.get(0));
    String last = end(values.get(values.size() - 1));
    // Of two that are apart, the rarer is the one that would be offered as the other's variant.
    String kept = total(last) < total(first) ? last : first;
    if (rule.verb() == Decision.Verb.APART || !isNamedByChoice(kept)) {
      state(kept, kept);
    }
  }

  private boolean isNamedByChoice(String canonical) {
    return decided.clusters().find(canonical).stream()
        .flatMap(cluster -> cluster.terms().stream())
        .anyMatch(member -> canonical.equals(targets.get(member)));
  }

  private void state(String value, String target) {
    if (!decided.outcomes().ends().containsKey(value)) {
      targets.putIfAbsent(value, target);
    }
  }

  /** A rule may name a value in a spelling that the column has only apart from what is ignored. */
  private String spelling(String typed) {
    Tally tally = decided.tally();
    String value = tally.rules().composed(typed);
    var spellings = tally.spellingsOf(tally.term(value));
    return spellings.isEmpty() || decided.proposed().find(value).isPresent()
        ? value
        : spellings.get(0).value();
  }

  /** What the whole file makes of a value. */
  private String end(String value) {
    return decided.outcomes().ends().getOrDefault(value, decided.clusters().canonical(value));
  }

  private double total(String canonical) {
    Tally tally = decided.tally();
    return decided
        .clusters()
        .find(canonical)
        .map(cluster -> (double) cluster.count() + cluster.impact())
        .orElseGet(() -> (double) tally.terms().count(tally.term(canonical)));
  }
}
