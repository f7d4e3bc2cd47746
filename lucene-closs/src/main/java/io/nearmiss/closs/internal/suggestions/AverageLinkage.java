package io.nearmiss.closs.internal.suggestions;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Merges groups of values, the surest pair first, by the mean probability of the pairs between
 * them. One value that is like two strangers thus joins one of them, and makes no chain of the
 * three. The mean is the confidence of the merge, so a higher least confidence only stops the
 * merging sooner.
 *
 * <p>Values are numbered from the best name down, and a group goes by its first member.
 */
final class AverageLinkage {
  /** The group of {@code variant} joins that of {@code name}, which is the lower number. */
  record Merge(int name, int variant, double confidence) {}

  private static final Comparator<Merge> SUREST_FIRST =
      Comparator.comparingDouble(Merge::confidence)
          .reversed()
          .thenComparingInt(Merge::name)
          .thenComparingInt(Merge::variant);

  /** A large group has spellings far from each other, so being like this many of them is enough. */
  private static final int ENOUGH_MEMBERS = 3;

  /** For each group, the sums of the probabilities between it and the others. */
  private final List<Map<Integer, Double>> sums;

  private final Numbers[] numbers;
  private final int[] sizes;
  private final double least;
  private final PriorityQueue<Merge> waiting = new PriorityQueue<>(SUREST_FIRST);

  private AverageLinkage(List<Map<Integer, Double>> edges, Numbers[] numbers, double least) {
    sums = edges;
    this.numbers = numbers;
    this.least = least;
    sizes = new int[numbers.length];
    Arrays.fill(sizes, 1);
  }

  /** The merges with at least a confidence, in their order. It uses up its arguments. */
  static List<Merge> of(List<Map<Integer, Double>> edges, Numbers[] numbers, double least)
      throws IOException {
    return new AverageLinkage(edges, numbers, least).run();
  }

  private List<Merge> run() throws IOException {
    for (int group = 0; group < sizes.length; group++) {
      Deadline.INTERRUPTS.check();
      for (int other : sums.get(group).keySet()) {
        if (group < other) {
          offer(group, other);
        }
      }
    }
    List<Merge> merges = new ArrayList<>();
    double confidence = 1;
    for (Merge next; (next = waiting.poll()) != null; ) {
      Deadline.INTERRUPTS.check();
      if (!sums.get(next.name).containsKey(next.variant)
          || !numbers[next.name].agreeWith(numbers[next.variant])) {
        continue;
      }
      if (mean(next.name, next.variant) < next.confidence) {
        // One of the groups has grown since, so the pair waits for its new turn.
        offer(next.name, next.variant);
      } else {
        // A merge that a doubtful one has made possible is no surer than that.
        confidence = Math.min(confidence, next.confidence);
        merges.add(new Merge(next.name, next.variant, confidence));
        merge(next.name, next.variant);
      }
    }
    return merges;
  }

  private void offer(int one, int other) {
    double mean = mean(one, other);
    if (mean >= least) {
      waiting.add(new Merge(Math.min(one, other), Math.max(one, other), mean));
    }
  }

  private double mean(int one, int other) {
    double pairs =
        (double) Math.min(sizes[one], sizes[other])
            * Math.min(ENOUGH_MEMBERS, Math.max(sizes[one], sizes[other]));
    return Math.min(1, sums.get(one).getOrDefault(other, 0.0) / pairs);
  }

  private void merge(int name, int variant) {
    sizes[name] += sizes[variant];
    numbers[name] = numbers[name].with(numbers[variant]);
    sums.get(name).remove(variant);
    sums.get(variant).remove(name);
    sums.get(variant)
        .forEach(
            (other, sum) -> {
              sums.get(other).remove(variant);
              sums.get(other).put(name, sums.get(name).merge(other, sum, Double::sum));
              offer(name, other);
            });
    sums.get(variant).clear();
  }
}
