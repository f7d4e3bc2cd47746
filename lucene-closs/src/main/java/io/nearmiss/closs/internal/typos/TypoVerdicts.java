package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.pairs.WordPairs;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.NumbersInLetters;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The verdicts of the {@link TypoRule} on all words of a vocabulary.
 *
 * @lucene.internal
 */
public final class TypoVerdicts {
  /** A typo whose evidence falls short by no more than this is likely. */
  public static final double LIKELY_MARGIN = 3;

  private record Candidate(long count, List<Evidence> centres) {}

  private final TermTable words;
  private final WordPairs pairs;
  private final TypoRule rule;
  private final Map<String, Evidence> sure = new HashMap<>();
  private final Map<String, Evidence> sureOrLikely = new HashMap<>();

  /** Judges each word by its pairs. */
  public TypoVerdicts(TermTable words, WordPairs pairs, TypoRule rule, Workers workers)
      throws IOException {
    this.words = words;
    this.pairs = pairs;
    this.rule = rule;
    double threshold = rule.threshold();
    List<Candidate> candidates = Collections.synchronizedList(new ArrayList<>());
    workers.forEachJob(
        "weighing pairs",
        words.size(),
        (worker, i) -> {
          List<Evidence> centres = rule.centres(words, pairs, i, threshold - LIKELY_MARGIN);
          if (!centres.isEmpty()) {
            candidates.add(new Candidate(words.count(i), centres));
          }
        });
    // A typo cannot be a centre. Going by falling count, each centre is judged before its typos.
    candidates.sort(Comparator.comparingLong(candidate -> -candidate.count));
    for (Candidate candidate : candidates) {
      for (Evidence evidence : candidate.centres) {
        if (!sure.containsKey(evidence.centre().term())) {
          sureOrLikely.put(evidence.word(), evidence);
          if (evidence.total() >= threshold) {
            sure.put(evidence.word(), evidence);
          }
          break;
        }
      }
    }
  }

  /** The words that are typos, with their evidence. */
  public Map<String, Evidence> sure() {
    return sure;
  }

  /** Those, and the words whose evidence falls a little short. */
  public Map<String, Evidence> sureOrLikely() {
    return sureOrLikely;
  }

  private String describe(Evidence evidence) {
    return evidence.describe(rule.threshold(), 0);
  }

  /** What speaks for and against the rarer of two different words being a typo of the other. */
  public String compare(String first, String second) {
    String word = words.count(first) <= words.count(second) ? first : second;
    String other = word.equals(first) ? second : first;
    long count = words.count(word);
    String named = "\"" + word + "\" (" + count + ")";
    int edits = PairLimits.EDITS.between(word, other, PairLimits.editsFromWord(word));
    Neighbor centre = new Neighbor(other, edits, words.count(other));
    if (Slip.between(word, other) == null || word.codePoints().anyMatch(Character::isDigit)) {
      return "digits and signs carry meaning";
    } else if (NumbersInLetters.differ(word, other)) {
      return "\"" + word + "\" and \"" + other + "\" are different numbers";
    } else if (PairLimits.isAddress(word)) {
      return "links, mail addresses and paths are never taken for typos";
    } else if (centre.distance() > PairLimits.editsFromWord(word)) {
      return "\"" + word + "\" and \"" + other + "\" are too many edits apart";
    } else if (!PairLimits.mayBeTypo(word)) {
      return named + " is too short or too long to be judged";
    } else if (!TypoRule.isRareBeside(count, centre.count())) {
      return named + " is too common beside \"" + other + "\" (" + centre.count() + ") for a typo";
    } else if (!PairLimits.matters(word, count, centre)) {
      return "\"%s\" (%s) is too rare or too long to claim a typo this far away"
          .formatted(other, centre.count());
    }
    int ord = words.ordOf(word);
    int crowd = ord < 0 ? 1 : pairs.crowd(ord);
    return verdict(rule.weigh(word, count, centre, crowd, Double.NEGATIVE_INFINITY));
  }

  private String verdict(@Nullable Evidence evidence) {
    if (evidence == null) {
      return "a difference of this form is as likely to be another word";
    }
    Evidence chosen = sure.get(evidence.word());
    if (sure.containsKey(evidence.centre().term())) {
      return describe(evidence) + "; but \"" + evidence.centre().term() + "\" is a typo itself";
    } else if (chosen != null && !chosen.centre().equals(evidence.centre())) {
      return describe(evidence) + "; but \"" + chosen.centre().term() + "\" has more";
    }
    return describe(evidence);
  }
}
