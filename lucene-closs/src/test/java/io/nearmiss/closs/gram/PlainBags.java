package io.nearmiss.closs.gram;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Overlaps and graphs straight from their definitions, and random words to try them on. */
public final class PlainBags {
  private PlainBags() {}

  private static List<List<Integer>> bag(String text, int q) {
    List<Integer> padded = new ArrayList<>(Collections.nCopies(q - 1, -1));
    text.codePoints().forEach(padded::add);
    padded.addAll(Collections.nCopies(q - 1, -2));
    List<List<Integer>> grams = new ArrayList<>();
    for (int i = 0; i + q <= padded.size(); i++) {
      grams.add(padded.subList(i, i + q));
    }
    return grams;
  }

  public static int overlap(String a, String b, int q) {
    List<List<Integer>> unused = bag(b, q);
    int shared = 0;
    for (List<Integer> gram : bag(a, q)) {
      shared += unused.remove(gram) ? 1 : 0;
    }
    return shared;
  }

  public static ProximityGraph graph(String centre, Collection<String> terms, int q) {
    int[] neighbors = new int[bag(centre, q).size()];
    for (String term : terms) {
      for (int i = overlap(centre, term, q); i > 0; i--) {
        neighbors[i - 1]++;
      }
    }
    return ProximityGraph.of(neighbors);
  }

  /** Mostly of three letters, so that grams repeat, with rare others. */
  public static String word(Random random, int longest) {
    int[] rare = "#$é😀\uFFFDxyz".codePoints().toArray();
    StringBuilder word = new StringBuilder();
    for (int left = 1 + random.nextInt(longest); left > 0; left--) {
      word.appendCodePoint(
          random.nextInt(8) == 0 ? rare[random.nextInt(rare.length)] : 'a' + random.nextInt(3));
    }
    return word.toString();
  }
}
