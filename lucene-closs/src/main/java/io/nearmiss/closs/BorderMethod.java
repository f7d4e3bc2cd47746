package io.nearmiss.closs;

import io.nearmiss.closs.gram.BagTable;
import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.gram.QGramBag;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * CLOSS and GPC: each term that is in no cluster yet becomes a centre, and takes the other such
 * terms inside the border of its proximity graph.
 *
 * <p>A graph counts clustered terms too, so it does not depend on what came before. Threads
 * therefore draw the graphs of the next few centres ahead, and the clusters are cut in order.
 */
final class BorderMethod {
  private static final String STAGE = "drawing proximity graphs";
  private static final int AHEAD_PER_THREAD = 128;

  @SuppressWarnings("ArrayRecordComponent") // never compared or handed out
  private record Neighborhood(int border, int[] terms) {}

  private final List<String> terms;
  private final int q;
  private final Function<ProximityGraph, Border> borders;
  private final Kind kind;

  BorderMethod(List<String> terms, int q, Function<ProximityGraph, Border> borders, Kind kind) {
    this.terms = terms;
    this.q = q;
    this.borders = borders;
    this.kind = kind;
  }

  /** Links members to centres, which are taken by falling priority and then in the terms' order. */
  List<Link> links(IntToLongFunction priority, Workers workers) throws IOException {
    workers.report(STAGE, 0, terms.size());
    BagTable bags = new BagTable(terms, q, Deadline.INTERRUPTS);
    List<BagTable.Overlaps> counters = workers.onePerWorker(bags::newOverlaps);
    int[] order = byFallingPriority(priority);
    BitSet clustered = new BitSet(terms.size());
    List<Link> links = new ArrayList<>();
    int[] centres = new int[workers.threads() == 1 ? 1 : AHEAD_PER_THREAD * workers.threads()];
    Neighborhood[] found = new Neighborhood[centres.length];
    for (int next = 0; next < order.length; ) {
      int ahead = 0;
      for (; next < order.length && ahead < centres.length; next++) {
        if (!clustered.get(order[next])) {
          centres[ahead++] = order[next];
        }
      }
      workers.run(ahead, (worker, i) -> found[i] = around(centres[i], counters.get(worker)));
      for (int i = 0; i < ahead; i++) {
        cut(centres[i], found[i], clustered, links);
      }
      workers.report(STAGE, next, order.length);
    }
    return links;
  }

  private int[] byFallingPriority(IntToLongFunction priority) {
    long[] priorities = IntStream.range(0, terms.size()).mapToLong(priority).toArray();
    return IntStream.range(0, terms.size())
        .boxed()
        .sorted((a, b) -> Long.compare(priorities[b], priorities[a]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private Neighborhood around(int centre, BagTable.Overlaps counter) {
    BagTable.Overlaps overlaps = counter.with(terms.get(centre));
    int border = borders.apply(overlaps.graph()).overlap();
    return new Neighborhood(border, overlaps.atLeast(border));
  }

  private void cut(int centre, Neighborhood inside, BitSet clustered, List<Link> links) {
    if (clustered.get(centre)) {
      return;
    }
    clustered.set(centre);
    for (int member : inside.terms) {
      if (!clustered.get(member)) {
        clustered.set(member);
        links.add(link(terms.get(member), terms.get(centre), inside.border));
      }
    }
  }

  private Link link(String member, String centre, int border) {
    return new Link(
        member,
        centre,
        kind,
        () ->
            "\"%s\" shares %s grams with the centre \"%s\", whose border is %s"
                .formatted(
                    member,
                    new QGramBag(member, q).overlap(new QGramBag(centre, q)),
                    centre,
                    border));
  }
}
