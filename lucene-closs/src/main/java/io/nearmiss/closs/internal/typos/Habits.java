package io.nearmiss.closs.internal.typos;

import static io.nearmiss.closs.internal.typos.TypoWeights.log2;

import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.pairs.WordPairs;
import io.nearmiss.closs.internal.schedule.Schedule;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the pairs of a whole vocabulary say about its language and its typists, without any labels.
 *
 * <p>A pair one edit apart is <em>lopsided</em> if the centre is far more frequent, as with a typo,
 * and <em>balanced</em> if both words are common, as with two real words. Counting both for each
 * edit tells typing from grammar: in English, an added final s links thousands of balanced pairs.
 */
final class Habits {
  /** The ratio of counts from which a pair is lopsided. */
  private static final int LOPSIDED = 32;

  /** Shorter words have too many neighbours by chance to show anything. */
  private static final int SHORTEST = 5;

  /** In the text that the weights were fitted to, one word in this many has swapped letters. */
  private static final double WORDS_PER_SWAP = 2000;

  /** That rate is assumed until the text has shown about this many swaps of its own. */
  private static final double ASSUMED_SWAPS = 5;

  /** A usual pair of letters has one in this many of all replacements. */
  private static final double USUAL_REPLACEMENTS = 256;

  private static final class PairCounts {
    int lopsided;
    int balanced;
  }

  private static final PairCounts UNSEEN = new PairCounts();

  private final Map<Long, PairCounts> byEdit = new HashMap<>();
  private long replacements;
  private long swaps;
  private long words;

  private Habits() {}

  /** Learns on a schedule, and is ready when that has run. */
  Habits(TermTable words, WordPairs pairs, Schedule schedule) throws IOException {
    List<Habits> parts = schedule.onePerWorker(Habits::new);
    schedule.forEachJob(
        "learning habits",
        words.size(),
        (worker, i) -> parts.get(worker).learn(words.term(i), words.count(i), pairs, i));
    schedule.then(() -> parts.forEach(this::add));
  }

  private void learn(String word, long count, WordPairs pairs, int ord) {
    if (pairs.length(ord) < SHORTEST) {
      return;
    }
    words = TermTable.sum(words, count);
    // A rare word says something only where it is in a lopsided pair.
    long leastCount = count >= PairLimits.COMMON ? 0 : LOPSIDED * Math.max(1, count);
    for (Neighbor centre : pairs.around(ord, leastCount).commoner()) {
      boolean lopsided = centre.count() / LOPSIDED >= Math.max(1, count);
      Slip slip = centre.distance() == 1 ? Slip.between(word, centre.term()) : null;
      if (slip != null) {
        PairCounts seen = byEdit.computeIfAbsent(slip.edit(), absent -> new PairCounts());
        if (lopsided) {
          seen.lopsided++;
          replacements += slip.isReplacement() && slip.edit() == slip.editInTheMiddle() ? 1 : 0;
          swaps = TermTable.sum(swaps, slip.ofOneEdit() == Slip.Form.SWAPPED ? count : 0);
        } else {
          seen.balanced++;
        }
      }
    }
  }

  private void add(Habits other) {
    other.byEdit.forEach(
        (key, theirs) -> {
          PairCounts seen = byEdit.computeIfAbsent(key, absent -> new PairCounts());
          seen.lopsided += theirs.lopsided;
          seen.balanced += theirs.balanced;
        });
    replacements += other.replacements;
    swaps = TermTable.sum(swaps, other.swaps);
    words = TermTable.sum(words, other.words);
  }

  /** The logarithm of this edit's lopsided pairs over its balanced ones, but at most 0. */
  double grammar(Slip slip) {
    PairCounts seen = byEdit.getOrDefault(slip.edit(), UNSEEN);
    return seen.lopsided >= seen.balanced ? 0 : log2((seen.lopsided + 2.0) / (seen.balanced + 2.0));
  }

  /** The logarithm of how much more often than usual these two letters are confused. */
  double confusion(Slip slip) {
    return confusion(byEdit.getOrDefault(slip.editInTheMiddle(), UNSEEN).lopsided);
  }

  /** No slip's confusion is greater. */
  double mostConfusion() {
    return confusion(byEdit.values().stream().mapToInt(seen -> seen.lopsided).max().orElse(0));
  }

  private double confusion(int lopsided) {
    return log2((lopsided + 1) / (replacements / USUAL_REPLACEMENTS + 1));
  }

  /**
   * The logarithm of how much more often than usual letters are swapped, which is nearly always a
   * typo.
   */
  double carelessness() {
    return log2(
        WORDS_PER_SWAP * (swaps + ASSUMED_SWAPS) / (words + ASSUMED_SWAPS * WORDS_PER_SWAP));
  }
}
