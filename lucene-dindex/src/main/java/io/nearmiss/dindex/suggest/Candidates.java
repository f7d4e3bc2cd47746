package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Lexicon.Lookup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Decides how far from a word to look. */
final class Candidates {
  private static final int WIDEST = 4;

  private Candidates() {}

  /**
   * Each word's terms within two edits. For a word with none, the radius grows to at most half its
   * length.
   *
   * @param itselfWillDo whether a word that is a term needs no others
   */
  static List<List<Neighbor>> near(Lexicon lexicon, List<String> words, boolean itselfWillDo)
      throws IOException {
    List<List<Neighbor>> found = new ArrayList<>(Collections.nCopies(words.size(), List.of()));
    List<Integer> open = IntStream.range(0, words.size()).boxed().toList();
    for (int radius = 2; !open.isEmpty(); radius++) {
      List<Lookup> lookups = new ArrayList<>();
      for (int i : open) {
        lookups.add(new Lookup(words.get(i), Math.min(radius, widest(words.get(i)))));
      }
      List<List<Neighbor>> answers = lexicon.find(lookups);
      List<Integer> stillOpen = new ArrayList<>();
      for (int at = 0; at < open.size(); at++) {
        int i = open.get(at);
        found.set(i, answers.get(at));
        boolean hasAny = answers.get(at).stream().anyMatch(n -> itselfWillDo || n.distance() > 0);
        if (!hasAny && radius < widest(words.get(i))) {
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
