package io.nearmiss.benchmarks.match;

import io.nearmiss.dindex.Folding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The usual recipe: the cosine of TF-IDF 3-grams, with frequencies from both tables. */
final class TfIdfMatcher {
  /** A left row's best right row, or -1, and their cosine. */
  record CosinePick(int row, double cosine) {}

  private TfIdfMatcher() {}

  /** The picked rows, with -1 where the cosine is below a threshold. */
  static int[] from(double threshold, List<CosinePick> picks) {
    return picks.stream().mapToInt(pick -> pick.cosine < threshold ? -1 : pick.row).toArray();
  }

  static List<CosinePick> pick(MatchTask task) {
    List<Set<String>> left = task.left().stream().map(row -> grams(row.values())).toList();
    List<Set<String>> right = task.right().stream().map(row -> grams(row.values())).toList();
    Map<String, Double> masses = new HashMap<>();
    Stream.concat(left.stream(), right.stream())
        .forEach(grams -> grams.forEach(gram -> masses.merge(gram, 1.0, Double::sum)));
    masses.replaceAll(
        (gram, count) -> Math.pow(Math.log((1 + left.size() + right.size()) / (1 + count)) + 1, 2));
    Map<String, List<Integer>> holders = new HashMap<>();
    double[] norms = new double[right.size()];
    for (int row = 0; row < norms.length; row++) {
      norms[row] = norm(right.get(row), masses);
      for (String gram : right.get(row)) {
        holders.computeIfAbsent(gram, absent -> new ArrayList<>()).add(row);
      }
    }
    return left.stream()
        .map(
            grams -> {
              double[] shared = new double[norms.length];
              for (String gram : grams) {
                double mass = masses.getOrDefault(gram, 0.0);
                holders.getOrDefault(gram, List.of()).forEach(row -> shared[row] += mass);
              }
              int best = -1;
              double greatest = 0;
              for (int row = 0; row < norms.length; row++) {
                if (shared[row] / norms[row] > greatest) {
                  best = row;
                  greatest = shared[row] / norms[row];
                }
              }
              return new CosinePick(best, greatest / norm(grams, masses));
            })
        .toList();
  }

  private static double norm(Set<String> grams, Map<String, Double> masses) {
    return Math.sqrt(grams.stream().mapToDouble(masses::get).sum());
  }

  private static Set<String> grams(List<String> values) {
    String text = " " + Folding.ALL.fold(String.join("", values)).replace(" ", "") + " ";
    return IntStream.range(0, text.length() - 2)
        .mapToObj(at -> text.substring(at, at + 3))
        .collect(Collectors.toSet());
  }
}
