package io.nearmiss.benchmarks.quality;

import io.nearmiss.closs.Border;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.closs.gram.ProximityGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** CLOSS by counting along posting lists, with q = 2, k = 1 and r = 1: the baseline for speed. */
final class PlainCloss {
  private record Gram(int first, int second, int earlierRepeats) {}

  private PlainCloss() {}

  /** The clusters of two or more terms. */
  static Set<Set<String>> cluster(Vocabulary terms) {
    int[][][] lists = postingListsByTerm(terms);
    int[] overlaps = new int[terms.size()];
    int[] touched = new int[terms.size() + 1];
    boolean[] clustered = new boolean[terms.size()];
    Set<Set<String>> clusters = new HashSet<>();
    List<Integer> longestFirst =
        IntStream.range(0, terms.size())
            .boxed()
            .sorted(Comparator.comparingInt(term -> -lists[term].length))
            .toList();
    for (int centre : longestFirst) {
      if (!clustered[centre]) {
        int[] graph = new int[lists[centre].length];
        int count = count(lists[centre], overlaps, touched, graph);
        int border = Border.closs(ProximityGraph.of(graph), 2, 1, 1).overlap();
        Set<String> cluster = new HashSet<>();
        for (int i = 0; i < count; i++) {
          if (overlaps[touched[i]] >= border && !clustered[touched[i]]) {
            clustered[touched[i]] = true;
            cluster.add(terms.term(touched[i]));
          }
          overlaps[touched[i]] = 0;
        }
        if (cluster.size() > 1) {
          clusters.add(cluster);
        }
      }
    }
    return clusters;
  }

  /** Fills in the overlaps and the graph, and returns how many terms it touched. */
  private static int count(int[][] lists, int[] overlaps, int[] touched, int[] graph) {
    int count = 0;
    for (int[] list : lists) {
      for (int term : list) {
        int before = overlaps[term]++;
        graph[before]++;
        touched[count] = term;
        count += (before - 1) >>> 31;
      }
    }
    return count;
  }

  private static int[][][] postingListsByTerm(Vocabulary terms) {
    Map<Gram, IntStream.Builder> postings = new HashMap<>();
    for (int term = 0; term < terms.size(); term++) {
      for (Gram gram : grams(terms.term(term))) {
        postings.computeIfAbsent(gram, absent -> IntStream.builder()).add(term);
      }
    }
    Map<Gram, int[]> built = new HashMap<>();
    postings.forEach((gram, list) -> built.put(gram, list.build().toArray()));
    int[][][] lists = new int[terms.size()][][];
    Arrays.setAll(
        lists, term -> grams(terms.term(term)).stream().map(built::get).toArray(int[][]::new));
    return lists;
  }

  private static List<Gram> grams(String term) {
    List<Gram> grams = new ArrayList<>();
    int last = -1;
    for (int next : IntStream.concat(term.codePoints(), IntStream.of(-2)).toArray()) {
      Gram gram = new Gram(last, next, 0);
      while (grams.contains(gram)) {
        gram = new Gram(last, next, gram.earlierRepeats + 1);
      }
      grams.add(gram);
      last = next;
    }
    return grams;
  }
}
