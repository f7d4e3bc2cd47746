package io.nearmiss.closs.internal.guarded;

import io.nearmiss.closs.internal.pairs.WordPairs;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.closs.internal.typos.Evidence;
import io.nearmiss.closs.internal.typos.TypoRule;
import io.nearmiss.closs.internal.typos.TypoVerdicts;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The default method. First it merges values that differ only in case or spacing. Then it finds the
 * typos among the words of all values, and merges a value with the one that mending them gives:
 * {@code New Yrok} with {@code New York}, if {@code yrok} is a typo of {@code york}.
 *
 * @lucene.internal
 */
public final class GuardedMethod {
  /** Counts are flat if their mean is less than this many times the least. */
  private static final double FLAT_MEAN = 1.05;

  private final TermTable values;
  private final SpacingAndCase spellings;
  private final TypoVerdicts typos;

  /** Judges all values. */
  public GuardedMethod(TermTable values, double threshold, Workers workers) throws IOException {
    this.values = values;
    spellings = new SpacingAndCase(values, workers);
    TermTable words = spellings.areCaselessWords() ? values : countWords(workers);
    WordPairs pairs = new WordPairs(words, workers);
    TypoRule rule = TypoRule.learn(words, pairs, workers).withThreshold(threshold);
    typos = new TypoVerdicts(words, pairs, rule, workers);
  }

  /** The values that differ from a better spelling only in case or spacing. */
  public List<Proposal> respellings() {
    return spellings.proposals();
  }

  /** The values whose typos are sure. */
  public List<Proposal> sureTypos() throws IOException {
    return mend(typos.sure());
  }

  /** The values whose typos are sure or likely. */
  public List<Proposal> likelyTypos() throws IOException {
    return mend(typos.sureOrLikely());
  }

  /** Whether no value is several times as frequent as another, or nearly all have one count. */
  public boolean hasFlatCounts() {
    long least = Math.max(1, values.counts().min().orElse(0));
    return values.size() > 1
        && (values.counts().max().orElse(0) / TypoRule.LEAST_RATIO < least
            || values.counts().asDoubleStream().average().orElse(0) < FLAT_MEAN * least);
  }

  private TermTable countWords(Workers workers) throws IOException {
    Map<String, Long> counts = new HashMap<>();
    workers.forEachJobInOrder(
        "counting words",
        values.size(),
        (worker, ord) -> {
          for (String word : wordsOf(spellings.caseless(ord))) {
            counts.merge(word, values.count(ord), TermTable::sum);
          }
        });
    TermTable.Builder words = new TermTable.Builder();
    counts.forEach(words::add);
    return words.build();
  }

  private static String[] wordsOf(String caseless) {
    return caseless.split(" ", -1);
  }

  /** Proposes for each value that has some of these typos the one without, if that is no rarer. */
  private List<Proposal> mend(Map<String, Evidence> byTypo) throws IOException {
    List<Proposal> proposals = new ArrayList<>();
    for (int ord : valuesThatMayHold(byTypo.keySet())) {
      Deadline.INTERRUPTS.check();
      String[] words = wordsOf(spellings.caseless(ord));
      List<Evidence> mended = new ArrayList<>();
      for (int i = 0; i < words.length; i++) {
        Evidence evidence = byTypo.get(words[i]);
        if (evidence != null) {
          mended.add(evidence);
          words[i] = evidence.centre().term();
        }
      }
      if (!mended.isEmpty()) {
        SpacingAndCase.Best wrong = spellings.bestOf(spellings.caseless(ord));
        SpacingAndCase.Best right = spellings.bestOf(String.join(" ", words));
        if (right.count() >= Math.max(1, wrong.count())) {
          proposals.add(new Proposal(wrong.value(), right.value(), () -> describe(mended)));
        }
      }
    }
    return proposals;
  }

  private int[] valuesThatMayHold(Set<String> words) {
    return spellings.areCaselessWords()
        ? words.stream().mapToInt(values::ordOf).sorted().toArray()
        : IntStream.range(0, values.size()).toArray();
  }

  private String describe(List<Evidence> mended) {
    return mended.stream().map(typos::describe).collect(Collectors.joining("; "));
  }

  /** What speaks against two values being one, or for it, as a sentence. */
  public String compare(String first, String second) {
    String[] some = wordsOf(ValueForms.caseless(first));
    String[] others = wordsOf(ValueForms.caseless(second));
    if (ValueForms.key(first).equals(ValueForms.key(second))) {
      return "they differ in spacing, punctuation or accents, which may carry meaning";
    } else if (some.length != others.length) {
      return "they have different numbers of words";
    }
    return IntStream.range(0, some.length)
        .filter(i -> !some[i].equals(others[i]))
        .mapToObj(i -> typos.compare(some[i], others[i]))
        .distinct()
        .collect(Collectors.joining("; "));
  }
}
