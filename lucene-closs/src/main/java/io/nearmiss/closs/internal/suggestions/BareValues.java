package io.nearmiss.closs.internal.suggestions;

import io.nearmiss.closs.gram.QGramBag;
import io.nearmiss.closs.internal.borders.BorderMethod;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.NumbersInLetters;
import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Some values without their case, accents and punctuation. Suggestions compare these bare forms,
 * and are then told in the values' own spellings.
 *
 * @lucene.internal
 */
public final class BareValues {
  /** Two similar values share at least this much of their grams, by Dice's coefficient. */
  private static final double LEAST_SHARE = 0.6;

  private static final Pattern NUMBERS_AND_SIGNS = Pattern.compile("[-.]?\\p{Nd}+|[#+]");

  private final TermTable values;

  /** Values that differ only in spacing, punctuation or accents. */
  private final Map<String, List<String>> groups = new LinkedHashMap<>();

  /** The bare form of each group's best spelling, with the count of the whole group. */
  private final TermTable bare;

  private final Map<String, String> spellingByBare = new HashMap<>();

  /** Groups the values. */
  public BareValues(TermTable values) throws IOException {
    this.values = values;
    for (String value : values.terms()) {
      Deadline.INTERRUPTS.check();
      groups.computeIfAbsent(ValueForms.key(value), absent -> new ArrayList<>(1)).add(value);
    }
    // Values made of punctuation alone have nothing in common.
    groups.remove("");
    TermTable.Builder builder = new TermTable.Builder();
    for (List<String> group : groups.values()) {
      Deadline.INTERRUPTS.check();
      String best = best(group);
      String form = ValueForms.bare(best);
      spellingByBare.put(form, best);
      group.forEach(value -> builder.add(form, values.count(value)));
    }
    bare = builder.build();
  }

  private String best(List<String> group) {
    return group.size() == 1 ? group.get(0) : ValueForms.best(group, values::count);
  }

  /** Proposes for each value the best of those that are equal to it when bare. */
  public List<Proposal> equal() {
    List<Proposal> proposals = new ArrayList<>();
    for (List<String> group : groups.values()) {
      String best = best(group);
      for (String value : group) {
        if (!value.equals(best)) {
          proposals.add(
              new Proposal(
                  value, best, () -> "they differ only in punctuation, spacing or accents"));
        }
      }
    }
    return proposals;
  }

  /** Runs CLOSS over the bare forms, with the most frequent as the first centres. */
  public List<Proposal> similar(BorderMethod closs, Workers workers) throws IOException {
    List<Proposal> proposals = new ArrayList<>(closs.propose(bare.terms(), bare::count, workers));
    // The border of a short value lets in strangers that share little more than an ending.
    proposals.removeIf(next -> !shareMostGrams(next, closs.gramSize()));
    return spelt(proposals);
  }

  private static boolean shareMostGrams(Proposal proposal, int q) {
    QGramBag first = new QGramBag(proposal.variant(), q);
    QGramBag second = new QGramBag(proposal.target(), q);
    return 2 * first.overlap(second) >= LEAST_SHARE * (first.size() + second.size());
  }

  /** Proposes for a value a more frequent one that has further words. */
  public List<Proposal> shortened() throws IOException {
    return spelt(Shortenings.of(bare));
  }

  /** Proposals about bare forms as ones about values, less those that would change a number. */
  private List<Proposal> spelt(List<Proposal> proposals) {
    return proposals.stream()
        .filter(next -> numbersAndSigns(next.variant()).equals(numbersAndSigns(next.target())))
        .filter(next -> !NumbersInLetters.differ(next.variant(), next.target()))
        .map(
            next ->
                new Proposal(spelling(next.variant()), spelling(next.target()), next.evidence()))
        .toList();
  }

  private String spelling(String bare) {
    return Objects.requireNonNull(spellingByBare.get(bare));
  }

  private static List<String> numbersAndSigns(String bare) {
    return NUMBERS_AND_SIGNS.matcher(bare).results().map(MatchResult::group).toList();
  }
}
