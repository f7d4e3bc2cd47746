package io.nearmiss.closs;

import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The verdicts of the {@link TypoModel} on all words of a vocabulary. */
final class Typos {
  /** A typo whose evidence falls short by no more than this is likely. */
  private static final double DOUBT = 3;

  private record Candidate(long count, List<Evidence> centres) {}

  private final Vocabulary words;
  private final WordPairs pairs;
  private final TypoModel model;
  private final Map<String, Evidence> sure = new HashMap<>();
  private final Map<String, Evidence> sureOrLikely = new HashMap<>();

  Typos(Vocabulary words, double threshold, Workers workers) throws IOException {
    this.words = words;
    pairs = new WordPairs(words, workers);
    model = TypoModel.learn(words, pairs, workers).withThreshold(threshold);
    List<Candidate> candidates = Collections.synchronizedList(new ArrayList<>());
    workers.forEachJob(
        "weighing pairs",
        words.size(),
        (worker, i) -> {
          List<Evidence> centres = pairs.hasCentres(i) ? centres(i, threshold - DOUBT) : List.of();
          if (!centres.isEmpty()) {
            candidates.add(new Candidate(words.count(i), centres));
          }
        });
    // A centre is more frequent than its typos, so it is known by then whether it is one itself.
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

  private List<Evidence> centres(int place, double least) {
    String word = words.term(place);
    long count = words.count(place);
    long needed = model.leastCentreCount(pairs.length(place), count, pairs.crowd(place), least);
    return model.centres(word, count, pairs.around(place, needed), least);
  }

  /** The words that are typos for sure, or also those that likely are, with their evidence. */
  Map<String, Evidence> found(Kind kind) {
    return kind == Kind.TYPO ? sure : sureOrLikely;
  }

  String describe(Evidence evidence) {
    return evidence.describe(model.threshold());
  }

  /** What speaks for and against the rarer of two different words being a typo of the other. */
  String compare(String first, String second) {
    String word = words.count(first) <= words.count(second) ? first : second;
    String other = word.equals(first) ? second : first;
    long count = words.count(word);
    String named = "\"" + word + "\" (" + count + ")";
    int edits = WordPairs.EDITS.between(word, other, WordPairs.reach(word));
    Neighbor centre = new Neighbor(other, edits, words.count(other));
    if (Slip.between(word, other) == null || word.codePoints().anyMatch(Character::isDigit)) {
      return "digits and signs carry meaning";
    } else if (NumbersInLetters.differ(word, other)) {
      return "\"" + word + "\" and \"" + other + "\" are different numbers";
    } else if (WordPairs.isAddress(word)) {
      return "links, mail addresses and paths are never taken for typos";
    } else if (centre.distance() > WordPairs.reach(word)) {
      return "\"" + word + "\" and \"" + other + "\" are too many edits apart";
    } else if (!WordPairs.isJudged(word)) {
      return named + " is too short or too long to be judged";
    } else if (!TypoModel.isRareBeside(count, centre.count())) {
      return named + " is too common beside \"" + other + "\" (" + centre.count() + ") for a typo";
    } else if (!WordPairs.matters(word, count, centre)) {
      return "\"%s\" (%s) is too rare or too long to claim a typo this far away"
          .formatted(other, centre.count());
    }
    int place = words.indexOf(word);
    return verdict(model.weigh(word, count, centre, place < 0 ? 1 : pairs.crowd(place)));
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
