package io.nearmiss.benchmarks.match;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.match.MatchTask.MatchCounts;
import io.nearmiss.benchmarks.match.MatchTask.TaskKind;
import io.nearmiss.closs.match.MatchBatch;
import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchSearcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * Scores matching on labelled tables, beside TF-IDF. Usage: {@code MatchQuality DATA}.
 *
 * <p>Top-1 is how often a row's best match is right. Precision, recall and F1 are under default
 * settings, with three tenths of the right side removed. All are means over tasks.
 */
public final class MatchQuality {
  private MatchQuality() {}

  /** Prints two tables. */
  public static void main(String[] args) throws IOException {
    List<MatchTask> all = MatchTask.all(DataSets.fromArguments(args));
    Table.start("Tasks", "Top-1", "Precision", "Recall", "F1", "TF-IDF: top-1", "TF-IDF: F1");
    for (TaskKind kind : TaskKind.values()) {
      List<MatchTask> tasks = all.stream().filter(task -> task.kind() == kind).toList();
      String name = kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
      compare(name + ", all " + tasks.size(), tasks);
      List<MatchTask> heldOut = tasks.stream().filter(task -> !task.fitted()).toList();
      if (heldOut.size() < tasks.size()) {
        compare(name + ", the " + heldOut.size() + " held out", heldOut);
      }
    }
    List<MatchTask> heldOut = all.stream().filter(task -> !task.fitted()).toList();
    Table.start("The " + heldOut.size() + " tasks held out", "Precision", "Recall", "F1");
    settings("By default", heldOut, batch -> batch);
    settings("`--one-to-one`", heldOut, MatchBatch::withOneToOne);
    settings("`--min-confidence 0.9`", heldOut, batch -> batch.withMinConfidence(0.9f));
    for (float precision : new float[] {0.8f, 0.9f, 0.95f}) {
      settings("`--precision " + precision + "`", heldOut, batch -> batch.withPrecision(precision));
    }
  }

  private static void compare(String name, List<MatchTask> tasks) {
    List<MatchTask> thinned = tasks.stream().map(MatchTask::thinned).toList();
    List<MatchCounts> ours = score(thinned, task -> pick(task, batch -> batch));
    Table.row(
        3,
        name,
        mean(score(tasks, task -> pick(task, b -> b.withMinConfidence(0))), MatchCounts::recall),
        mean(ours, MatchCounts::precision),
        mean(ours, MatchCounts::recall),
        mean(ours, MatchCounts::f1),
        mean(
            score(tasks, task -> TfIdfMatcher.from(0, TfIdfMatcher.pick(task))),
            MatchCounts::recall),
        bestF1OfTfIdf(thinned));
  }

  /** The rival gets the threshold that suits these very tasks best. */
  private static double bestF1OfTfIdf(List<MatchTask> tasks) {
    double[] sums = new double[50];
    for (MatchTask task : tasks) {
      var picks = TfIdfMatcher.pick(task);
      for (int step = 0; step < sums.length; step++) {
        sums[step] += task.score(TfIdfMatcher.from(step / (double) sums.length, picks)).f1();
      }
    }
    return Arrays.stream(sums).max().orElseThrow() / tasks.size();
  }

  private static void settings(
      String name, List<MatchTask> tasks, UnaryOperator<MatchBatch> settings) {
    List<MatchCounts> counts =
        score(tasks.stream().map(MatchTask::thinned).toList(), task -> pick(task, settings));
    Table.row(
        3,
        name,
        mean(counts, MatchCounts::precision),
        mean(counts, MatchCounts::recall),
        mean(counts, MatchCounts::f1));
  }

  static int[] pick(MatchTask task, UnaryOperator<MatchBatch> settings) {
    MatchFields fields =
        MatchFields.of(Collections.nCopies(task.left().get(0).values().size(), ""));
    try {
      MatchSearcher right = MatchSearcher.ofRows(fields, MatchTask.values(task.right()));
      return settings.apply(new MatchBatch(right)).match(MatchTask.values(task.left())).stream()
          .mapToInt(found -> found.accepted().isEmpty() ? -1 : found.accepted().get(0).document())
          .toArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<MatchCounts> score(List<MatchTask> tasks, Function<MatchTask, int[]> picker) {
    return tasks.stream().map(task -> task.score(picker.apply(task))).toList();
  }

  private static double mean(List<MatchCounts> counts, ToDoubleFunction<MatchCounts> figure) {
    return counts.stream().mapToDouble(figure).average().orElseThrow();
  }
}
