package io.nearmiss.closs;

import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.internal.bags.SortedGrams;
import io.nearmiss.closs.internal.borders.BorderMethod;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.typos.Boldness;
import java.util.concurrent.Executor;

/** A {@link Clusterer}'s settings. Changed only between being copied and being given to one. */
final class ClusterSettings {
  Method method = Method.GUARDED;
  int gramSize = SortedGrams.DEFAULT_GRAM_SIZE;
  int mistakes = 1;
  int smoothing = 1;
  Boldness boldness = Boldness.DEFAULT;
  double minConfidence = Clusterer.DEFAULT_MIN_CONFIDENCE;
  Decisions decisions = Decisions.NONE;
  KnownValues known = KnownValues.NONE;
  Executor executor = Workers.NEW_THREADS;
  int threads = Runtime.getRuntime().availableProcessors();
  Progress progress = Progress.NONE;

  ClusterSettings copy() {
    ClusterSettings copy = new ClusterSettings();
    copy.method = method;
    copy.gramSize = gramSize;
    copy.mistakes = mistakes;
    copy.smoothing = smoothing;
    copy.boldness = boldness;
    copy.minConfidence = minConfidence;
    copy.decisions = decisions;
    copy.known = known;
    copy.executor = executor;
    copy.threads = threads;
    copy.progress = progress;
    return copy;
  }

  Workers newWorkers() {
    return new Workers(executor, threads, progress::report);
  }

  BorderMethod borderMethod() {
    return new BorderMethod(gramSize, graph -> border(graph).overlap());
  }

  /** GPC's border for that method, and otherwise CLOSS's. */
  Border border(ProximityGraph graph) {
    return method == Method.GPC
        ? Border.gpc(graph)
        : Border.closs(graph, gramSize, mistakes, smoothing);
  }
}
