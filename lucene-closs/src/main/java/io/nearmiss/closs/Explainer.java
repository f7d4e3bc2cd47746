package io.nearmiss.closs;

import io.nearmiss.closs.Explanation.Verdict;
import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.gram.QGramBag;
import io.nearmiss.closs.internal.borders.BagTable;
import io.nearmiss.closs.internal.guarded.GuardedMethod;
import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Draws a value's proximity graph, and says why each of its neighbours is in its cluster or not.
 */
final class Explainer {
  /** How many outsiders are shown for being few edits away, and how many for sharing grams. */
  private static final int OUTSIDERS = 10;

  private final ClusterSettings settings;
  private final TermTable vocabulary;
  private final @Nullable GuardedMethod guarded;
  private final Assembly assembly;
  private final BagTable bags;

  Explainer(
      ClusterSettings settings,
      TermTable vocabulary,
      @Nullable GuardedMethod guarded,
      Assembly assembly)
      throws IOException {
    this.settings = settings;
    this.vocabulary = vocabulary;
    this.guarded = guarded;
    this.assembly = assembly;
    bags = new BagTable(vocabulary.terms(), settings.gramSize, Deadline.INTERRUPTS);
  }

  List<ProximityGraph> graphs(List<String> values) throws IOException {
    ProximityGraph[] graphs = new ProximityGraph[values.size()];
    Workers workers = settings.newWorkers();
    List<BagTable.Overlaps> counters = workers.onePerWorker(bags::newOverlaps);
    workers.forEachJob(
        "drawing graphs",
        graphs.length,
        (worker, i) -> graphs[i] = counters.get(worker).countFor(values.get(i)).graph());
    return List.of(graphs);
  }

  Explanation explain(String value) throws IOException {
    BagTable.Overlaps overlaps = bags.newOverlaps().countFor(value);
    ProximityGraph graph = overlaps.graph();
    Border border = settings.border(graph);
    Optional<Cluster> cluster = assembly.clusters().find(value);
    Set<String> members = Set.copyOf(cluster.map(Cluster::terms).orElse(List.of(value)));
    Set<String> shown = new HashSet<>(members);
    Arrays.stream(overlaps.atLeast(border.overlap()))
        .boxed()
        .sorted(Comparator.comparingInt(term -> -overlaps.of(term)))
        .map(vocabulary::term)
        .filter(term -> !members.contains(term))
        .limit(OUTSIDERS)
        .forEach(shown::add);
    shown.addAll(fewEditsAway(value, members));
    shown.remove(value);
    List<Verdict> verdicts = new ArrayList<>();
    for (String term : shown) {
      verdicts.add(verdict(value, border, term, members.contains(term)));
    }
    verdicts.sort(
        Comparator.comparingInt(Verdict::distance)
            .thenComparing(Comparator.comparingLong(Verdict::count).reversed())
            .thenComparing(Verdict::term, TermTable.ORDER));
    return new Explanation(value, vocabulary.count(value), graph, border, cluster, verdicts);
  }

  private List<String> fewEditsAway(String value, Set<String> members) throws IOException {
    String caseless = ValueForms.caseless(value);
    int mostEdits = PairLimits.editsFromWord(caseless);
    List<Neighbor> near = new ArrayList<>();
    for (int i = 0; i < vocabulary.size(); i++) {
      Deadline.INTERRUPTS.check();
      String term = vocabulary.term(i);
      String other = ValueForms.caseless(term);
      if (Math.abs(ValueForms.length(other) - ValueForms.length(caseless)) <= mostEdits) {
        int edits = PairLimits.EDITS.between(caseless, other, mostEdits);
        if (edits <= mostEdits && !members.contains(term) && !term.equals(value)) {
          near.add(new Neighbor(term, edits, vocabulary.count(i)));
        }
      }
    }
    return near.stream().sorted().limit(OUTSIDERS).map(Neighbor::term).toList();
  }

  private Verdict verdict(String value, Border border, String term, boolean together) {
    int q = settings.gramSize;
    int overlap = new QGramBag(value, q).overlap(new QGramBag(term, q));
    String why;
    if (together) {
      why = assembly.reason(term, value).evidence().get();
    } else if (!assembly.mayJoin(value, term)) {
      why =
          settings.known.contains(value) && settings.known.contains(term)
              ? "both are known to be right"
              : Outcomes.WHY_APART;
    } else if (guarded != null) {
      why = guarded.compare(value, term);
    } else if (overlap < border.overlap()) {
      why = "it shares " + overlap + " grams, and the border is " + border.overlap();
    } else {
      why = "it is inside the border, but one of the two was clustered before this graph's turn";
    }
    int distance = EditDistance.LEVENSHTEIN.between(value, term);
    return new Verdict(term, vocabulary.count(term), distance, overlap, together, why);
  }
}
