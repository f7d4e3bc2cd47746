package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.IndexTerm;
import io.nearmiss.dindex.text.internal.scoring.Spellings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Weighs what a typed word may stand for, as a noisy channel. A reading's odds are the documents
 * that have it times the chance of mistyping it so, and its likelihood is the square root of its
 * share of the best odds. With 600 mowers and 5,000 documents about power, {@code power} has odds
 * of 15 for a typed {@code mower}, and a likelihood of 0.16.
 *
 * <p>The constants were chosen on half of the queries of {@code SearchBoxBenchmark}. Not
 * thread-safe.
 */
final class Likelihood {
  /** The chance of one typo in particular. */
  private static final double TYPO_CHANCE = 0.003;

  /** People often leave out accents and dots. */
  static final double LOOK_ALIKE_CHANCE = 0.1;

  /**
   * Mistyped letters are more often a whole word than a beginning: {@code mowr} is no {@code mor}.
   */
  static final double UNFINISHED_CHANCE = 0.2;

  /** A word in fewer documents says too little of itself, however small the index. */
  private static final int LEAST_COMMON_COUNT = 20;

  /** The least likelihood of a spelling that is called likely. */
  private static final double LIKELY = 0.5;

  /** A factor on the likelihood of whatever was not typed, which keeps it below what was. */
  private static final float UNTYPED = 0.75f;

  /** Likelihoods are rounded to the powers of this, so that a word has few sets of spellings. */
  private static final double STEP = Math.sqrt(0.5);

  /** None counts as less than a quarter: it is still better than lacking the word. */
  private static final int LAST_STEP = 4;

  private final Leeway.Breadth breadth;
  private final boolean byRelevance;
  private final Map<String, Rivals> rivals = new HashMap<>();

  /**
   * Weights for one text.
   *
   * @param byRelevance whether likelihoods go into the scores, in place of numbers of typos
   */
  Likelihood(Leeway.Breadth breadth, boolean byRelevance) {
    this.breadth = breadth;
    this.byRelevance = byRelevance;
  }

  /** The chance of typing a word with certain typos. */
  static double chanceOf(int typos) {
    return Math.pow(TYPO_CHANCE, typos);
  }

  /** Whether a set that {@link #weigh} gave is likely to have been meant. */
  static boolean isLikely(Spellings set) {
    return set.boost() >= LIKELY * UNTYPED;
  }

  private Rivals rivalsOf(Wording wording) {
    return rivals.computeIfAbsent(wording.surface(), surface -> new Rivals());
  }

  /** Takes in what one field has of a word with no typo. */
  void addTyped(Wording wording, List<Alternative> exact, long docCount) {
    Rivals own = rivalsOf(wording);
    for (Alternative alternative : exact) {
      own.typedCount = Math.max(own.typedCount, (long) alternative.odds());
    }
    own.docCount = Math.max(own.docCount, docCount);
    addRivals(wording, exact);
  }

  /** Takes in what a word may stand for in one field. */
  void addRivals(Wording wording, List<Alternative> alternatives) {
    Rivals own = rivalsOf(wording);
    for (Alternative alternative : alternatives) {
      own.bestOdds = Math.max(own.bestOdds, alternative.odds());
    }
  }

  boolean isUnknown(Wording wording) {
    return breadth == Leeway.Breadth.GATHERED || rivalsOf(wording).typedCount == 0;
  }

  /** Whether a word is so common as it is that no other spelling is looked for. */
  boolean isSurelyRight(Wording wording) {
    return outweighsAll(wording, rivalsOf(wording).typedCount, 1);
  }

  /**
   * Whether spellings with more than one typo are not looked for.
   *
   * @param commonest the count of the commonest spelling with one
   */
  boolean isSettled(Wording wording, long commonest) {
    return outweighsAll(wording, rivalsOf(wording).typedCount, 2)
        || outweighsAll(wording, commonest, 1);
  }

  /** Whether no word with so many typos more could be likelier, even if every document had it. */
  private boolean outweighsAll(Wording wording, long count, int typos) {
    return stopsEarly()
        && count >= Math.max(LEAST_COMMON_COUNT, chanceOf(typos) * rivalsOf(wording).docCount);
  }

  boolean stopsEarly() {
    return breadth == Leeway.Breadth.UNLESS_COMMON || breadth == Leeway.Breadth.LIKELY;
  }

  /** A word's spellings, likeliest first. Only by relevance is there more than one set. */
  List<Spellings> weigh(Wording wording, List<Alternative> alternatives) {
    double bestOdds = rivalsOf(wording).bestOdds;
    Map<Integer, List<Alternative>> steps = new TreeMap<>();
    for (Alternative alternative : alternatives) {
      double likelihood = Math.sqrt(alternative.odds() / bestOdds);
      boolean matches =
          alternative.typos() == 0 || breadth != Leeway.Breadth.LIKELY || likelihood >= LIKELY;
      if (matches && (alternative.isStopWord() || !alternative.terms().isEmpty())) {
        long step = Math.min(LAST_STEP, Math.round(Math.log(likelihood) / Math.log(STEP)));
        int key = !byRelevance || alternative.typos() == 0 ? -1 : (int) step;
        steps.computeIfAbsent(key, absent -> new ArrayList<>()).add(alternative);
      }
    }
    List<Spellings> sets = new ArrayList<>();
    IndexTerm scoredAs = byRelevance ? inOtherShards(wording, alternatives) : null;
    // Several words may have one stem, which then counts only in the likeliest set that has it.
    Set<IndexTerm> taken = new HashSet<>();
    for (Map.Entry<Integer, List<Alternative>> step : steps.entrySet()) {
      int fewestTypos = Integer.MAX_VALUE;
      Spellings.Builder set = new Spellings.Builder();
      for (Alternative alternative : step.getValue()) {
        int typos = counted(alternative.typos());
        if (alternative.isStopWord()) {
          set.addBlank(typos);
        } else {
          fewestTypos = Math.min(fewestTypos, typos);
          for (IndexTerm term : alternative.terms()) {
            if (term.isEstimate() || !taken.contains(term)) {
              set.add(term, typos, alternative.weight());
            }
          }
        }
      }
      // No set is rarer than a likelier one, so a misspelling gains nothing by being rare.
      for (Alternative alternative : step.getValue()) {
        if (counted(alternative.typos()) == fewestTypos) {
          scoredAs = commonest(scoredAs, alternative.terms());
        }
        alternative.terms().stream().filter(term -> !term.isEstimate()).forEach(taken::add);
      }
      float boost = step.getKey() < 0 ? 1 : UNTYPED * (float) Math.pow(STEP, step.getKey());
      Spellings built = set.build(boost, scoredAs == null ? List.of() : List.of(scoredAs));
      sets.addAll(byRelevance ? built.withPrefixesApart() : List.of(built));
    }
    return sets;
  }

  /** Stands for a typed word that only other shards have, so that its misspellings are no rarer. */
  private static @Nullable IndexTerm inOtherShards(
      Wording wording, List<Alternative> alternatives) {
    double count = 0;
    for (Alternative exact : alternatives) {
      if (exact.typos() == 0 && exact.terms().isEmpty() && !exact.isStopWord()) {
        count = Math.max(count, exact.odds());
      }
    }
    return count < 1 ? null : IndexTerm.estimate(new BytesRef(wording.surface()), (int) count);
  }

  /**
   * One of the parts of a word that was typed without its spaces. By relevance the parts together
   * score a little less than the typed word.
   *
   * @param whole the terms of the word as typed
   */
  Spellings part(List<IndexTerm> terms, float weight, int typos, int parts, List<IndexTerm> whole) {
    boolean asWhole = byRelevance && !whole.isEmpty();
    float boost = !byRelevance ? 1 : asWhole ? UNTYPED / parts : UNTYPED;
    return of(terms, weight, typos, boost, List.of(asWhole ? whole : terms));
  }

  /**
   * A word that was typed as two. By relevance it scores a little less than those together, and
   * stands in for one that the field lacks: for {@code 250 ml}, {@code 250ml} beats {@code 750 ml}.
   */
  Spellings joined(
      List<IndexTerm> terms, float weight, List<IndexTerm> first, List<IndexTerm> second) {
    boolean asParts = byRelevance && !(first.isEmpty() && second.isEmpty());
    return of(
        terms,
        weight,
        1,
        byRelevance ? UNTYPED : 1,
        asParts
            ? List.of(first.isEmpty() ? terms : first, second.isEmpty() ? terms : second)
            : List.of(terms));
  }

  /** Terms that count so many typos, and score as they are. */
  Spellings plain(List<IndexTerm> terms, int typos) {
    return of(terms, 1, typos, 1, List.of(terms));
  }

  Spellings blank(int typos) {
    return new Spellings.Builder().addBlank(counted(typos)).build(1, List.of());
  }

  private Spellings of(
      List<IndexTerm> terms, float weight, int typos, float boost, List<List<IndexTerm>> scoredAs) {
    Spellings.Builder set = new Spellings.Builder();
    terms.forEach(term -> set.add(term, counted(typos), weight));
    List<IndexTerm> commonest = new ArrayList<>();
    for (List<IndexTerm> word : scoredAs) {
      IndexTerm term = commonest(null, word);
      if (term != null) {
        commonest.add(term);
      }
    }
    return set.build(boost, commonest);
  }

  private int counted(int typos) {
    return byRelevance ? 0 : typos;
  }

  private static @Nullable IndexTerm commonest(@Nullable IndexTerm best, List<IndexTerm> terms) {
    for (IndexTerm term : terms) {
      if (best == null
          || term.docFreq() > best.docFreq()
          || (term.docFreq() == best.docFreq() && term.compareTo(best) < 0)) {
        best = term;
      }
    }
    return best;
  }
}
