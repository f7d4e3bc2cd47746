package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.IndexTerm;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import io.nearmiss.dindex.text.internal.scoring.Spellings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds a field's words for a text with spaces missing or extra, each of which is one typo. The
 * parts must be spelled right, though the last may be unfinished. Not thread-safe.
 */
final class Spacing {
  private static final int LONGEST_SPLIT_WORD = 64;

  /** Almost any long word can be cut into three, if single letters count as words. */
  private static final int SHORTEST_OF_THREE = 2;

  private static final int MEMO_BYTES = 96;

  private record Neighbors(Wording first, Wording second) {}

  private final FieldWords words;
  private final Speller speller;
  private final Leeway leeway;
  private final Likelihood likelihood;
  private final QueryBudget budget;
  private final Map<Wording, List<List<Spellings>>> splits = new HashMap<>();
  private final Map<Neighbors, List<Spellings>> joins = new HashMap<>();

  Spacing(
      FieldWords words, Speller speller, Leeway leeway, Likelihood likelihood, QueryBudget budget) {
    this.words = words;
    this.speller = speller;
    this.leeway = leeway;
    this.likelihood = likelihood;
    this.budget = budget;
  }

  private boolean applies(Wording wording) {
    return leeway.splitsAndJoins() && !leeway.typos().areNone() && !wording.typed().isEmpty();
  }

  /** The parts of each way to cut a word into words of the field. */
  List<List<Spellings>> split(Wording wording) throws IOException {
    List<List<Spellings>> found = splits.get(wording);
    if (found == null) {
      found = new ArrayList<>();
      if (applies(wording)
          && words.dictionary.hasPositions()
          && wording.typed().get(0).length() <= LONGEST_SPLIT_WORD) {
        addSplits(wording, found);
      }
      splits.put(wording, found);
    }
    return found;
  }

  private void addSplits(Wording wording, List<List<Spellings>> found) throws IOException {
    String typed = wording.typed().get(0);
    int allowed =
        likelihood.isSurelyRight(wording) ? 0 : leeway.typos().allowedIn(typed, wording.isCode());
    List<Integer> seams = new ArrayList<>();
    List<Integer> heads = new ArrayList<>();
    for (int at = 1; at < typed.length(); at++) {
      boolean isSeam = isSeam(typed.charAt(at - 1), typed.charAt(at));
      if (isSeam) {
        seams.add(at);
      }
      // Without a single letter a word is one typo away anyway, and letters have long postings.
      boolean isIdle =
          likelihood.stopsEarly() && (at == 1 || typed.length() - at < shortestTail(wording));
      if ((isSeam || (allowed > 0 && !isIdle))
          && !Character.isLowSurrogate(typed.charAt(at))
          && words.has(typed.substring(0, at))) {
        heads.add(at);
      }
    }
    for (int head : heads) {
      addSplit(wording, List.of(head), found);
    }
    if (seams.size() > 1) {
      addSplit(wording, seams, found);
    }
    if (allowed < 2 || !speller.isUnsettled(wording)) {
      return;
    }
    for (int tail = 2 * SHORTEST_OF_THREE; tail <= typed.length() - SHORTEST_OF_THREE; tail++) {
      for (int head : heads) {
        if (head >= SHORTEST_OF_THREE
            && head <= tail - SHORTEST_OF_THREE
            && !Character.isLowSurrogate(typed.charAt(tail))) {
          addSplit(wording, List.of(head, tail), found);
        }
      }
    }
  }

  /**
   * While the letters so far begin a word of the field, a key or two say too little of a second.
   */
  private int shortestTail(Wording wording) {
    return wording.isUnfinished() && !likelihood.isUnknown(wording) ? 3 : 2;
  }

  /** Where a letter meets a digit, people write a space or none: {@code 750ml}, {@code KT-4410}. */
  private static boolean isSeam(char before, char after) {
    return (Character.isLetter(before) && Character.isDigit(after))
        || (Character.isDigit(before) && Character.isLetter(after));
  }

  private void addSplit(Wording wording, List<Integer> cuts, List<List<Spellings>> found)
      throws IOException {
    String typed = wording.typed().get(0);
    Spellings[] parts = new Spellings[cuts.size() + 1];
    // The head is known to be a word, so the tail is asked for first.
    for (int i = cuts.size(); i >= 0; i--) {
      boolean isLast = i == cuts.size();
      int start = i == 0 ? 0 : cuts.get(i - 1);
      String part = typed.substring(start, isLast ? typed.length() : cuts.get(i));
      // With one letter more the head matches by a typo anyway, and that letter begins many terms.
      boolean goesOn =
          isLast
              && wording.isUnfinished()
              && (part.length() > 1
                  || start < leeway.typos().requiredPrefix()
                  || leeway.typos().allowedIn(typed, wording.isCode()) == 0);
      List<IndexTerm> terms = termsOf(part, goesOn);
      int typos = isLast ? 0 : 1;
      if (!terms.isEmpty()) {
        List<IndexTerm> whole = speller.exactTermsOf(wording);
        parts[i] = likelihood.part(terms, weight(goesOn), typos, parts.length, whole);
      } else if (i > 0 && (!isLast || wording.isCode()) && words.isStopWord(part)) {
        // As in blackanddecker and 18in. At the end of other words it would let any head match.
        parts[i] = likelihood.blank(typos);
      } else {
        return;
      }
    }
    found.add(List.of(parts));
  }

  /** Two words as one, if the field has that. */
  List<Spellings> join(Token first, Token second) throws IOException {
    if (first.width() > 1
        || first.ownSpan().end() > second.ownSpan().start()
        || !applies(first.wording())
        || !applies(second.wording())) {
      return List.of();
    }
    Neighbors key = new Neighbors(first.wording(), second.wording());
    List<Spellings> joined = joins.get(key);
    if (joined == null) {
      joined = join(first.wording(), second.wording());
      budget.hold(MEMO_BYTES);
      joins.put(key, joined);
    }
    return joined;
  }

  private List<Spellings> join(Wording first, Wording second) throws IOException {
    String head = first.typed().get(0);
    String tail = second.typed().get(0);
    if (head.isEmpty()
        || tail.isEmpty()
        || (leeway.typos().allowedIn(head + tail, first.isCode() || second.isCode()) == 0
            && !isSeam(head.charAt(head.length() - 1), tail.charAt(0)))) {
      return List.of();
    }
    boolean goesOn = second.isUnfinished();
    List<IndexTerm> terms = termsOf(head + tail, goesOn);
    if (terms.isEmpty() && mayLackDot(first, second)) {
      terms = termsOf(head + '.' + tail, goesOn);
    }

    return terms.isEmpty()
        ? List.of()
        : List.of(
            likelihood.joined(
                terms, weight(goesOn), speller.exactTermsOf(first), speller.exactTermsOf(second)));
  }

  /** Analyzers keep {@code node.js} as one word, and people type {@code node js}. */
  private boolean mayLackDot(Wording first, Wording second) {
    return !first.isCode()
        && !second.isCode()
        && !(likelihood.isSurelyRight(first) && likelihood.isSurelyRight(second));
  }

  private List<IndexTerm> termsOf(String word, boolean goesOn) throws IOException {
    return goesOn ? words.complete(word).terms() : words.termsOf(word);
  }

  private static float weight(boolean goesOn) {
    return goesOn ? FieldWords.COMPLETION_WEIGHT : 1;
  }
}
