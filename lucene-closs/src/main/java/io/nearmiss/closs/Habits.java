package io.nearmiss.closs;

import static io.nearmiss.closs.Evidence.log2;

import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the pairs of a whole vocabulary say about its language and its typists. */
final class Habits {
  /** A word that is this much rarer than one an edit away is counted as a typo. */
  private static final int LOPSIDED = 32;

  private static final int SHORTEST = 5;

  /** In the text that the weights were fitted to, one word in this many has swapped letters. */
  private static final double WORDS_PER_SWAP = 2000;

  /** That rate is assumed until the text has shown about this many swaps of its own. */
  private static final double ASSUMED_SWAPS = 5;

  private static final double USUAL_REPLACEMENTS = 256;

  private static final class Rule {
    int lopsided;
    int balanced;
  }

  private static final Rule UNSEEN = new Rule();

  private final Map<Long, Rule> rules = new HashMap<>();
  private long replacements;
  private long swaps;
  private long words;

  private Habits() {}

  /** Learns on a schedule, and is ready when that has run. */
  Habits(Vocabulary words, WordPairs pairs, Schedule schedule) throws IOException {
    List<Habits> parts = schedule.onePerWorker(Habits::new);
    schedule.forEachJob(
        "learning habits",
        words.size(),
        (worker, i) -> parts.get(worker).learn(words.term(i), words.count(i), pairs, i));
    schedule.then(() -> parts.forEach(this::add));
  }

  private void learn(String word, long count, WordPairs pairs, int place) {
    if (pairs.length(place) < SHORTEST) {
      return;
    }
    words = Vocabulary.sum(words, count);
    boolean balanced = count >= WordPairs.COMMON;
    long leastCount = balanced ? 0 : LOPSIDED * Math.max(1, count);
    for (Neighbor centre : pairs.around(place, leastCount).commoner()) {
      boolean lopsided = centre.count() / LOPSIDED >= Math.max(1, count);
      Slip slip = centre.distance() == 1 ? Slip.between(word, centre.term()) : null;
      if (slip != null) {
        Rule rule = rules.computeIfAbsent(slip.rule(), absent -> new Rule());
        if (lopsided) {
          rule.lopsided++;
          replacements += slip.isReplacement() && slip.rule() == slip.ruleInTheMiddle() ? 1 : 0;
          swaps = Vocabulary.sum(swaps, slip.ofOneEdit() == Slip.Form.SWAPPED ? count : 0);
        } else {
          rule.balanced++;
        }
      }
    }
  }

  private void add(Habits other) {
    other.rules.forEach(
        (key, theirs) -> {
          Rule rule = rules.computeIfAbsent(key, absent -> new Rule());
          rule.lopsided += theirs.lopsided;
          rule.balanced += theirs.balanced;
        });
    replacements += other.replacements;
    swaps = Vocabulary.sum(swaps, other.swaps);
    words = Vocabulary.sum(words, other.words);
  }

  /** At most 0: an edit that links many words of similar counts is grammar, not typing. */
  double grammar(Slip slip) {
    Rule rule = rules.getOrDefault(slip.rule(), UNSEEN);
    return rule.lopsided >= rule.balanced ? 0 : log2((rule.lopsided + 2.0) / (rule.balanced + 2.0));
  }

  /** How much more often than other pairs of letters these two are confused. */
  double confusion(Slip slip) {
    return confusion(rules.getOrDefault(slip.ruleInTheMiddle(), UNSEEN).lopsided);
  }

  /** No slip's confusion is greater. */
  double mostConfusion() {
    return confusion(rules.values().stream().mapToInt(rule -> rule.lopsided).max().orElse(0));
  }

  private double confusion(int lopsided) {
    return log2((lopsided + 1) / (replacements / USUAL_REPLACEMENTS + 1));
  }

  /** How much more often than usual letters are swapped, which hardly ever makes a real word. */
  double carelessness() {
    return log2(
        WORDS_PER_SWAP * (swaps + ASSUMED_SWAPS) / (words + ASSUMED_SWAPS * WORDS_PER_SWAP));
  }
}
