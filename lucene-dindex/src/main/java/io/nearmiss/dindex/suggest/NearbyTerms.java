package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Lexicon.Lookup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Decides how far from a word to look. */
final class NearbyTerms {
  private static final int USUAL = 2;
  private static final int WIDEST = 4;

  private NearbyTerms() {}

  /**
   * A word's terms within two edits. If it is alone there, the radius grows to at most half its
   * length.
   */
  static List<Neighbor> forSuggesting(Lexicon lexicon, String word) throws IOException {
    return near(lexicon, List.of(word), any -> USUAL, neighbor -> neighbor.distance() > 0).get(0);
  }

  /**
   * The same for each of some words, but a word that is a term needs no others. One that is long
   * and unknown is searched an edit further: its three slips may be likelier than another term's
   * two.
   */
  static List<List<Neighbor>> forCorrecting(
      Lexicon lexicon, List<String> words, Predicate<String> isKnown) throws IOException {
    ToIntFunction<String> first =
        word -> widest(word) == WIDEST && !isKnown.test(word) ? USUAL + 1 : USUAL;
    return near(lexicon, words, first, any -> true);
  }

  private static List<List<Neighbor>> near(
      Lexicon lexicon,
      List<String> words,
      ToIntFunction<String> firstRadius,
      Predicate<Neighbor> isEnough)
      throws IOException {
    List<List<Neighbor>> found = new ArrayList<>(Collections.nCopies(words.size(), List.of()));
    List<Integer> open = IntStream.range(0, words.size()).boxed().toList();
    for (int wider = 0; !open.isEmpty(); wider++) {
      List<Lookup> lookups = new ArrayList<>();
      for (int i : open) {
        String word = words.get(i);
        lookups.add(new Lookup(word, Math.min(firstRadius.applyAsInt(word) + wider, widest(word))));
      }
      List<List<Neighbor>> answers = lexicon.find(lookups);
      List<Integer> stillOpen = new ArrayList<>();
      for (int at = 0; at < open.size(); at++) {
        int i = open.get(at);
        found.set(i, answers.get(at));
        boolean hasAny = answers.get(at).stream().anyMatch(isEnough);
        if (!hasAny && lookups.get(at).radius() < widest(words.get(i))) {
          stillOpen.add(i);
        }
      }
      open = stillOpen;
    }
    return found;
  }

  private static int widest(String word) {
    return Math.min(WIDEST, word.codePointCount(0, word.length()) / 2);
  }
}
