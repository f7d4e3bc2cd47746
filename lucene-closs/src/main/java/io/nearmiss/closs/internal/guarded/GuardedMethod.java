package io.nearmiss.closs.internal.guarded;

import io.nearmiss.closs.internal.pairs.WordPairs;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.closs.internal.typos.Boldness;
import io.nearmiss.closs.internal.typos.Evidence;
import io.nearmiss.closs.internal.typos.Suspect;
import io.nearmiss.closs.internal.typos.TypoRule;
import io.nearmiss.closs.internal.typos.TypoVerdicts;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The default method. First it merges values that differ only in case, spacing or mere punctuation.
 * Then it finds the typos among the words of all values, and merges a value with the one that
 * mending them gives: {@code New Yrok} with {@code New York}, if {@code yrok} is a typo of {@code
 * york}. Last it judges the remaining values whole, as boldly as the data allows.
 *
 * @lucene.internal
 */
public final class GuardedMethod {
  /** Counts are flat if their mean is less than this many times the least. */
  private static final double FLAT_MEAN = 1.05;

  /** What each character of a value outside a word adds to the evidence for that word's typo. */
  private static final double CONTEXT_BITS = 0.1;

  private final TermTable values;
  private final SpacingAndCase spellings;
  private final TypoVerdicts typos;
  private final Boldness boldness;
  private final List<Proposal> sureMendings;

  /** Null under a fixed threshold. */
  private final @Nullable WholeValueTypos wholeValues;

  /** Judges all values. */
  public GuardedMethod(TermTable values, Boldness boldness, Workers workers) throws IOException {
    this.values = values;
    spellings = new SpacingAndCase(values, workers);
    TermTable words = spellings.areCaselessWords() ? values : countWords(workers);
    WordPairs pairs = new WordPairs(words, workers);
    TypoRule rule = TypoRule.learn(words, pairs, workers).withThreshold(boldness.threshold());
    typos = new TypoVerdicts(words, pairs, rule, workers);
    this.boldness = boldness;
    sureMendings = mend(true);
    Predicate<String> isTypo = rule.plainTypos(words, pairs);
    wholeValues =
        boldness.calibrates()
            ? new WholeValueTypos(
                spellings.hasSpaces() ? countCaseless(workers) : words,
                value -> Arrays.stream(wordsOf(value)).anyMatch(isTypo),
                workers)
            : null;
  }

  /** The values that differ from a better spelling only in case or spacing. */
  public List<Proposal> respellings() {
    return spellings.proposals();
  }

  /** The values that differ from a better spelling only in punctuation that means nothing. */
  public List<Proposal> repunctuations(Workers workers) throws IOException {
    return MerePunctuation.find(values, spellings, workers);
  }

  /** The values whose typos are sure. */
  public List<Proposal> sureTypos(Workers workers) throws IOException {
    return typos(sureMendings, boldness.mostChance(), workers);
  }

  /** The values whose typos are sure or likely, the latter from some confidence. */
  public List<Proposal> likelyTypos(double minConfidence, Workers workers) throws IOException {
    return typos(mend(false), Math.min(Boldness.HIGHEST_CHANCE, 1 - minConfidence), workers);
  }

  private List<Proposal> typos(List<Proposal> ofWords, double chance, Workers workers)
      throws IOException {
    List<Proposal> proposals = new ArrayList<>(ofWords);
    WholeValueTypos whole = wholeValues;
    if (whole != null && whole.rule.reaches(chance)) {
      Set<String> mended = new HashSet<>();
      sureMendings.forEach(sure -> mended.add(ValueForms.caseless(sure.variant())));
      for (Suspect suspect : whole.find(chance, mended, workers)) {
        proposals.add(
            new Proposal(
                spellings.bestOf(suspect.value()).value(),
                spellings.bestOf(suspect.centre().term()).value(),
                () -> whole.rule.describe(suspect, boldness.mostChance()),
                1 - whole.rule.chance(suspect)));
      }
    }
    return proposals;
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

  private TermTable countCaseless(Workers workers) throws IOException {
    TermTable.Builder forms = new TermTable.Builder();
    workers.forEachJobInOrder(
        "counting values",
        values.size(),
        (worker, ord) -> forms.add(spellings.caseless(ord), values.count(ord)));
    return forms.build();
  }

  private static String[] wordsOf(String caseless) {
    return caseless.split(" ", -1);
  }

  /** Proposes for each value that has typos the one without, if that is no rarer. */
  private List<Proposal> mend(boolean surely) throws IOException {
    Map<String, Evidence> byTypo = typos.sureOrLikely();
    List<Proposal> proposals = new ArrayList<>();
    for (int ord : valuesThatMayHold(byTypo.keySet())) {
      Deadline.INTERRUPTS.check();
      String value = spellings.caseless(ord);
      String[] words = wordsOf(value);
      List<Evidence> mended = new ArrayList<>();
      for (int i = 0; i < words.length; i++) {
        Evidence evidence = byTypo.get(words[i]);
        if (evidence != null
            && (!surely || evidence.total() + context(value, evidence) >= boldness.threshold())) {
          mended.add(evidence);
          words[i] = evidence.centre().term();
        }
      }
      if (!mended.isEmpty()) {
        SpacingAndCase.Best wrong = spellings.bestOf(value);
        SpacingAndCase.Best right = spellings.bestOf(String.join(" ", words));
        if (right.count() >= Math.max(1, wrong.count())) {
          double confidence = mended.stream().mapToDouble(Evidence::confidence).min().orElseThrow();
          proposals.add(
              new Proposal(
                  wrong.value(), right.value(), () -> describe(value, mended), confidence));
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

  private String describe(String value, List<Evidence> mended) {
    return mended.stream()
        .map(evidence -> evidence.describe(boldness.threshold(), context(value, evidence)))
        .collect(Collectors.joining("; "));
  }

  /**
   * The more of two values agrees besides one word, the less likely that word differs by chance.
   */
  private double context(String value, Evidence evidence) {
    int others = ValueForms.length(value) - ValueForms.length(evidence.word());
    return boldness.calibrates() ? Math.min(TypoVerdicts.LIKELY_MARGIN, CONTEXT_BITS * others) : 0;
  }

  /** What speaks against two values being one, or for it, as a sentence. */
  public String compare(String first, String second) {
    String ofWords = compareWords(first, second);
    WholeValueTypos whole = wholeValues;
    return whole == null
        ? ofWords
        : whole
            .between(ValueForms.caseless(first), ValueForms.caseless(second))
            .filter(
                suspect -> suspect.objection() == null || !ofWords.contains(suspect.objection()))
            .map(
                suspect ->
                    ofWords
                        + "; as a whole, "
                        + whole.rule.describe(suspect, boldness.mostChance()))
            .orElse(ofWords);
  }

  private String compareWords(String first, String second) {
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
