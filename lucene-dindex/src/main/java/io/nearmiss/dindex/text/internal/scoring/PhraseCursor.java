package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.text.internal.scoring.Clause.Edge;
import io.nearmiss.dindex.text.internal.scoring.Spellings.Tier;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The documents in which the words of some path through a clause's graph stand in a row. In a field
 * without positions it is enough that they occur. A blank may be passed over.
 *
 * <p>Rows are followed from one starting position at a time, and only while one is alive. So a long
 * phrase costs a document no more than the part of it that the document has.
 */
final class PhraseCursor extends Cursor {
  /** So many edges find the candidates. The words of later ones are read only to judge. */
  private static final int LEADING_EDGES = 64;

  /** After so many leaps a candidate is given, so that Lucene can look at its time-out. */
  private static final int MOST_LEAPS = 64;

  /**
   * Words in a row so far, in a list of the rows that end at one node.
   *
   * @param next the position at which it goes on, if it leaves no more gaps
   * @param last the position of its last word
   */
  private record Row(
      long next, int last, int gaps, int typos, double relevance, @Nullable Row other) {
    boolean isBetterThan(Row row) {
      return typos != row.typos
          ? typos < row.typos
          : gaps != row.gaps ? gaps < row.gaps : relevance > row.relevance;
    }
  }

  private final Edge[] edges;
  private final WordCursor[] words;
  private final boolean hasPositions;
  private final int slop;
  private final Pace pace;

  /** Whether the edge's cursor serves no other edge. */
  private final boolean[] isOwn;

  private final int leading;

  /** The nodes at which the leading edges leave off. */
  private final int[] frontier;

  private final int[] lastEdgeFrom;
  private final int[] firstDocAt;
  private final @Nullable Row[] rowsAt;

  /** The typos with which each node is reached over blanks alone, where a row may start. */
  private final int[] typosToStartAt;

  private final int[] startingEdges;
  private final boolean skipsBlanks;

  /** No row goes on after this edge. */
  private int lastLiveEdge;

  /** A cursor over a clause, given a cursor for each of its distinct words. */
  PhraseCursor(Clause clause, Map<Spellings, WordCursor> cursors, boolean hasPositions, Pace pace) {
    edges = clause.edges().toArray(new Edge[0]);
    this.hasPositions = hasPositions;
    slop = hasPositions ? clause.slop() : 0;
    this.pace = pace;
    words = new WordCursor[edges.length];
    isOwn = new boolean[edges.length];
    lastEdgeFrom = new int[clause.nodes()];
    firstDocAt = new int[clause.nodes()];
    rowsAt = new Row[clause.nodes()];
    Map<Spellings, Integer> firstEdges = new HashMap<>();
    for (int i = 0; i < edges.length; i++) {
      words[i] = Objects.requireNonNull(cursors.get(edges[i].word()));
      Integer earlier = firstEdges.putIfAbsent(edges[i].word(), i);
      isOwn[earlier == null ? i : earlier] = earlier == null;
      lastEdgeFrom[edges[i].from()] = i;
    }
    int[] skipping = leastTyposAt(i -> edges[i].word().typosAsBlank());
    // Some word has to be found.
    skipsBlanks = skipping[Clause.END] == SlotLayout.REQUIRED;
    typosToStartAt = skipsBlanks ? skipping : leastTyposAt(i -> SlotLayout.REQUIRED);
    startingEdges =
        IntStream.range(0, edges.length)
            .filter(i -> typosToStartAt[edges[i].from()] < SlotLayout.REQUIRED)
            .toArray();
    // With all that start a row among them, no path gets past the leading edges without a word.
    leading =
        Math.max(
            Math.min(edges.length, LEADING_EDGES), startingEdges[startingEdges.length - 1] + 1);
    frontier =
        IntStream.range(0, leading)
            .map(i -> edges[i].to())
            .filter(node -> node == Clause.END || lastEdgeFrom[node] >= leading)
            .toArray();
  }

  private boolean maySkip(Edge edge) {
    return skipsBlanks && edge.word().mayBeBlank();
  }

  @Override
  public int advance(int target) throws IOException {
    // When other clauses set the pace, one step tells whether the target is a candidate.
    int mostLeaps = target == doc + 1 ? MOST_LEAPS : 1;
    doc = target;
    for (int leaps = 0; doc != NO_MORE_DOCS && leaps < mostLeaps; leaps++) {
      int bound = firstPossible(doc);
      if (bound == doc) {
        break;
      }
      doc = bound;
    }
    return doc;
  }

  /** No document before this one has all the words of a path through the leading edges. */
  private int firstPossible(int target) throws IOException {
    pace.step(leading);
    // Nodes are numbered as edges first name them.
    Arrays.fill(firstDocAt, 0, Math.min(firstDocAt.length, leading + 2), NO_MORE_DOCS);
    firstDocAt[Clause.START] = target;
    for (int i = 0; i < leading; i++) {
      int first = firstDocAt[edges[i].from()];
      if (first != NO_MORE_DOCS && !maySkip(edges[i])) {
        // A word with one way in may skip whatever that way has ruled out.
        first = Math.max(first, words[i].reach(isOwn[i] ? first : target));
      }
      firstDocAt[edges[i].to()] = Math.min(firstDocAt[edges[i].to()], first);
    }
    int first = NO_MORE_DOCS;
    for (int node : frontier) {
      first = Math.min(first, firstDocAt[node]);
    }
    return first;
  }

  @Override
  boolean judge() throws IOException {
    Row best = null;
    int bestStart = 0;
    float freq = 0;
    for (int start = -1; (start = startAfter(start)) >= 0; ) {
      Row row = follow(start, 1);
      if (row != null && (best == null || row.typos() <= best.typos())) {
        // As in Lucene's sloppy phrases, a row with gaps counts for less.
        freq = (best == null || row.typos() < best.typos() ? 0 : freq) + 1f / (1 + row.gaps());
        if (best == null || row.isBetterThan(best)) {
          best = row;
          bestStart = start;
        }
      }
    }
    if (best == null) {
      return false;
    }
    typos = best.typos();
    Row scored = freq == 1 ? best : Objects.requireNonNull(follow(bestStart, freq));
    relevance = (float) scored.relevance();
    return true;
  }

  /** The next position at which a row may start, or -1. */
  private int startAfter(int position) throws IOException {
    int start = -1;
    for (int edge : startingEdges) {
      WordCursor word = words[edge];
      if (word.reach(doc) == doc) {
        int count = word.readOccurrences();
        int at = word.occurrenceFrom(position + 1L);
        if (at < count && (start < 0 || word.positionOf(at) < start)) {
          start = word.positionOf(at);
        }
      }
    }
    return start;
  }

  /** The best whole row that starts at a position, with its relevance at a frequency. */
  private @Nullable Row follow(int start, float freq) throws IOException {
    lastLiveEdge = startingEdges[startingEdges.length - 1];
    for (int i = 0; i <= lastLiveEdge; i++) {
      pace.step(1);
      int from = edges[i].from();
      if (typosToStartAt[from] < SlotLayout.REQUIRED) {
        extend(new Row(start, start, 0, typosToStartAt[from], 0, null), i, 0, freq);
      }
      for (Row row = rowsAt[from]; row != null; row = row.other()) {
        extend(row, i, slop - row.gaps(), freq);
        if (maySkip(edges[i])) {
          int charged = row.typos() + edges[i].word().typosAsBlank();
          add(i, row.next(), row.last(), row.gaps(), charged, row.relevance());
        }
      }
      if (lastEdgeFrom[from] == i) {
        rowsAt[from] = null;
      }
    }
    Row best = rowsAt[Clause.END];
    for (Row row = best; row != null; row = row.other()) {
      best = best == null || row.isBetterThan(best) ? row : best;
    }
    rowsAt[Clause.END] = null;
    return best;
  }

  private void extend(Row row, int edge, int mostGaps, float freq) throws IOException {
    WordCursor word = words[edge];
    if (word.reach(doc) != doc) {
      return;
    }
    int count = word.readOccurrences();
    for (int at = word.occurrenceFrom(row.next());
        at < count && word.positionOf(at) <= row.next() + mostGaps;
        at++) {
      int position = word.positionOf(at);
      Tier tier = word.tierOf(at);
      add(
          edge,
          position,
          position,
          row.gaps() + (int) (position - row.next()),
          row.typos() + tier.typos(),
          row.relevance() + word.relevanceAt(freq * tier.weight()));
    }
  }

  /** Ends a row at an edge's far node, unless one that goes on alike is as good. */
  private void add(int edge, long position, int last, int gaps, int typos, double relevance)
      throws IOException {
    int node = edges[edge].to();
    long next = hasPositions ? position + edges[edge].width() : 0;
    Row added = new Row(next, last, gaps, typos, relevance, null);
    Row kept = null;
    for (Row row = rowsAt[node]; row != null; row = row.other()) {
      pace.step(1);
      if (row.next() != next || row.gaps() != gaps) {
        kept = new Row(row.next(), row.last(), row.gaps(), row.typos(), row.relevance(), kept);
      } else if (!added.isBetterThan(row)) {
        return;
      }
    }
    rowsAt[node] = kept == null ? added : new Row(next, last, gaps, typos, relevance, kept);
    lastLiveEdge = Math.max(lastLiveEdge, lastEdgeFrom[node]);
  }

  /** The positions that whole rows span in the document last judged. */
  BitSet positions() throws IOException {
    BitSet positions = new BitSet();
    for (int start = -1; (start = startAfter(start)) >= 0; ) {
      Row row = follow(start, 0);
      if (row != null) {
        positions.set(start, row.last() + 1);
      }
    }
    return positions;
  }

  @Override
  int leastTypos() {
    return leastTyposAt(i -> Math.min(words[i].leastTypos(), edges[i].word().typosAsBlank()))[
        Clause.END];
  }

  private int[] leastTyposAt(IntUnaryOperator typosOfEdge) {
    int[] leastAt = new int[firstDocAt.length];
    Arrays.fill(leastAt, SlotLayout.REQUIRED);
    leastAt[Clause.START] = 0;
    for (int i = 0; i < edges.length; i++) {
      long via = (long) leastAt[edges[i].from()] + typosOfEdge.applyAsInt(i);
      leastAt[edges[i].to()] = (int) Math.min(leastAt[edges[i].to()], via);
    }
    return leastAt;
  }

  @Override
  double mostRelevance() {
    double[] mostAt = new double[firstDocAt.length];
    for (int i = 0; i < edges.length; i++) {
      double via = mostAt[edges[i].from()] + words[i].mostRelevance();
      mostAt[edges[i].to()] = Math.max(mostAt[edges[i].to()], via);
    }
    return mostAt[Clause.END];
  }

  @Override
  void limitTypos(int most) {
    for (WordCursor word : words) {
      word.limitTypos(most);
    }
  }

  /** A path has at most the documents of its rarest word. */
  @Override
  public long cost() {
    long[] mostAt = new long[firstDocAt.length];
    mostAt[Clause.START] = Integer.MAX_VALUE;
    for (int i = 0; i < edges.length; i++) {
      long from = mostAt[edges[i].from()];
      long via = maySkip(edges[i]) ? from : Math.min(from, words[i].cost());
      mostAt[edges[i].to()] = Math.min(Integer.MAX_VALUE, mostAt[edges[i].to()] + via);
    }
    return mostAt[Clause.END];
  }
}
