package io.nearmiss.closs.internal.borders;

import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.gram.QGramBag;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * CLOSS and GPC: each term that is in no cluster yet becomes a centre, and takes the other such
 * terms inside the border of its proximity graph.
 *
 * <p>The graph gives, for each number of grams, how many terms share at least that many with the
 * centre. Misspellings share most of its grams and strangers few, so the graph falls steeply, runs
 * level, and falls again: in 90, 12, 3, 3, 3, 1 the border lies on the level stretch, around the
 * centre and two misspellings.
 *
 * <p>A graph counts clustered terms too, so it does not depend on what came before. Threads
 * therefore draw the graphs of the next few centres ahead, and the clusters are cut in order.
 *
 * @lucene.internal
 */
public final class BorderMethod {
  private static final String STAGE = "drawing proximity graphs";
  private static final int AHEAD_PER_THREAD = 128;

  @SuppressWarnings("ArrayRecordComponent") // never compared or handed out
  private record Neighborhood(int border, int[] terms) {}

  private final int q;
  private final ToIntFunction<ProximityGraph> borders;

  /** A method by grams of q code points, and by a way to find the overlap at a graph's border. */
  public BorderMethod(int q, ToIntFunction<ProximityGraph> borders) {
    this.q = q;
    this.borders = borders;
  }

  /** Proposes members to centres, which are taken by falling priority and then in list order. */
  public List<Proposal> propose(List<String> terms, IntToLongFunction priority, Workers workers)
      throws IOException {
    workers.report(STAGE, 0, terms.size());
    BagTable bags = new BagTable(terms, q, Deadline.INTERRUPTS);
    List<BagTable.Overlaps> counters = workers.onePerWorker(bags::newOverlaps);
    int[] order = byFallingPriority(terms.size(), priority);
    BitSet clustered = new BitSet(terms.size());
    List<Proposal> proposals = new ArrayList<>();
    int[] centres = new int[workers.threads() == 1 ? 1 : AHEAD_PER_THREAD * workers.threads()];
    Neighborhood[] found = new Neighborhood[centres.length];
    for (int next = 0; next < order.length; ) {
      int ahead = 0;
      for (; next < order.length && ahead < centres.length; next++) {
        if (!clustered.get(order[next])) {
          centres[ahead++] = order[next];
        }
      }
      workers.forEachJob(
          ahead, (worker, i) -> found[i] = around(terms.get(centres[i]), counters.get(worker)));
      for (int i = 0; i < ahead; i++) {
        for (int member : cut(centres[i], found[i], clustered)) {
          proposals.add(proposal(terms.get(member), terms.get(centres[i]), found[i].border));
        }
      }
      workers.report(STAGE, next, order.length);
    }
    return proposals;
  }

  private static int[] byFallingPriority(int terms, IntToLongFunction priority) {
    long[] priorities = IntStream.range(0, terms).mapToLong(priority).toArray();
    return IntStream.range(0, terms)
        .boxed()
        .sorted((a, b) -> Long.compare(priorities[b], priorities[a]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private Neighborhood around(String centre, BagTable.Overlaps counter) {
    BagTable.Overlaps overlaps = counter.countFor(centre);
    int border = borders.applyAsInt(overlaps.graph());
    return new Neighborhood(border, overlaps.atLeast(border));
  }

  /** Marks a centre and its neighbours as clustered, and returns the neighbours that were not. */
  private static List<Integer> cut(int centre, Neighborhood inside, BitSet clustered) {
    List<Integer> members = new ArrayList<>();
    if (!clustered.get(centre)) {
      clustered.set(centre);
      for (int member : inside.terms) {
        if (!clustered.get(member)) {
          clustered.set(member);
          members.add(member);
        }
      }
    }
    return members;
  }

  private Proposal proposal(String member, String centre, int border) {
    return new Proposal(
        member,
        centre,
        () ->
            "\"%s\" shares %s grams with the centre \"%s\", whose border is %s"
                .formatted(
                    member,
                    new QGramBag(member, q).overlap(new QGramBag(centre, q)),
                    centre,
                    border));
  }
}
