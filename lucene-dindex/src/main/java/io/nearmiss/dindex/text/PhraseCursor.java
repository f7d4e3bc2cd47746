package io.nearmiss.dindex.text;

import io.nearmiss.dindex.text.Clause.Edge;
import io.nearmiss.dindex.text.WordCursor.Occurrence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The documents in which the words of some path through a clause's graph stand in a row. In a field
 * without positions it is enough that they occur. A word that may be a stop word may be passed
 * over.
 */
final class PhraseCursor extends Cursor {
  /** The last word of a row so far, which goes on at position {@code next}. */
  private record Row(@Nullable Row before, WordCursor word, Occurrence last, int next, int typos) {}

  private static final Comparator<Row> BY_NEXT_THEN_TYPOS =
      Comparator.comparingInt(Row::next).thenComparingInt(Row::typos);

  private final Edge[] edges;
  private final WordCursor[] words;
  private final boolean hasPositions;
  private final int[] firstDocAt;
  private final List<List<Row>> rowsAt = new ArrayList<>();

  /** The typos with which each node is reached over stop words alone, where a row may start. */
  private final int[] typosToStartAt;

  private final boolean skipsStopWords;

  /** A cursor over a clause, given a cursor for each of its edges. */
  PhraseCursor(Clause clause, List<WordCursor> words, boolean hasPositions) {
    this.edges = clause.edges().toArray(Edge[]::new);
    this.words = words.toArray(WordCursor[]::new);
    this.hasPositions = hasPositions;
    firstDocAt = new int[clause.nodes()];
    while (rowsAt.size() < clause.nodes()) {
      rowsAt.add(new ArrayList<>());
    }
    int[] skipping = leastTyposAt(i -> edges[i].word().typosAsStopWord());
    // Some word has to be found.
    skipsStopWords = skipping[Clause.END] == CoverQuery.REQUIRED;
    typosToStartAt = skipsStopWords ? skipping : leastTyposAt(i -> CoverQuery.REQUIRED);
  }

  private boolean maySkip(Edge edge) {
    return skipsStopWords && edge.word().mayBeStopWord();
  }

  @Override
  public int advance(int target) throws IOException {
    doc = target;
    for (int bound; doc != NO_MORE_DOCS && (bound = firstPossible(doc)) > doc; ) {
      doc = bound;
    }
    return doc;
  }

  /** No document before this one has all the words of a path. */
  private int firstPossible(int target) throws IOException {
    Arrays.fill(firstDocAt, NO_MORE_DOCS);
    firstDocAt[Clause.START] = target;
    for (int i = 0; i < edges.length; i++) {
      int from = firstDocAt[edges[i].from()];
      // Each word has one way in, so it may skip whatever that way has ruled out.
      int first = from == NO_MORE_DOCS ? from : words[i].reach(from);
      first = maySkip(edges[i]) ? from : first;
      firstDocAt[edges[i].to()] = Math.min(firstDocAt[edges[i].to()], first);
    }
    return firstDocAt[Clause.END];
  }

  @Override
  boolean judge() throws IOException {
    rowsAt.forEach(List::clear);
    for (int i = 0; i < edges.length; i++) {
      if (words[i].docID() == doc) {
        extendRows(edges[i], words[i]);
      }
      if (maySkip(edges[i])) {
        skip(edges[i]);
      }
    }
    Row best = null;
    int freq = 0;
    for (Row row : rowsAt.get(Clause.END)) {
      if (best == null || row.typos() < best.typos()) {
        best = row;
        freq = 0;
      }
      freq += row.typos() == best.typos() ? 1 : 0;
    }
    if (best == null) {
      return false;
    }
    typos = best.typos();
    relevance = 0;
    for (Row row = best; row != null; row = row.before()) {
      relevance += row.word().relevanceAt(freq * row.last().fit().weight());
    }
    return true;
  }

  private void skip(Edge edge) {
    for (Row row : rowsAt.get(edge.from())) {
      int next = hasPositions ? row.next() + edge.width() : 0;
      int charged = row.typos() + edge.word().typosAsStopWord();
      rowsAt.get(edge.to()).add(new Row(row.before(), row.word(), row.last(), next, charged));
    }
  }

  private void extendRows(Edge edge, WordCursor word) throws IOException {
    List<Row> rows = rowsAt.get(edge.from());
    int toStart = typosToStartAt[edge.from()];
    if (rows.isEmpty() && toStart == CoverQuery.REQUIRED) {
      return;
    }
    rows.sort(BY_NEXT_THEN_TYPOS);
    List<Row> longer = rowsAt.get(edge.to());
    int at = 0;
    for (Occurrence found : word.occurrences()) {
      while (at < rows.size() && rows.get(at).next() < found.position()) {
        at++;
      }
      int next = hasPositions ? found.position() + edge.width() : 0;
      if (toStart < CoverQuery.REQUIRED) {
        longer.add(new Row(null, word, found, next, toStart + found.fit().typos()));
      }
      if (at < rows.size() && rows.get(at).next() == found.position()) {
        Row before = rows.get(at);
        longer.add(new Row(before, word, found, next, before.typos() + found.fit().typos()));
      }
    }
  }

  /** The positions of the words of every whole row in the document last judged. */
  BitSet positions() {
    BitSet positions = new BitSet();
    for (Row whole : rowsAt.get(Clause.END)) {
      for (Row row = whole; row != null; row = row.before()) {
        positions.set(row.last().position());
      }
    }
    return positions;
  }

  @Override
  int leastTypos() {
    return leastTyposAt(i -> Math.min(words[i].leastTypos(), edges[i].word().typosAsStopWord()))[
        Clause.END];
  }

  private int[] leastTyposAt(IntUnaryOperator typosOfEdge) {
    int[] leastAt = new int[firstDocAt.length];
    Arrays.fill(leastAt, CoverQuery.REQUIRED);
    leastAt[Clause.START] = 0;
    for (int i = 0; i < edges.length; i++) {
      long via = (long) leastAt[edges[i].from()] + typosOfEdge.applyAsInt(i);
      leastAt[edges[i].to()] = (int) Math.min(leastAt[edges[i].to()], via);
    }
    return leastAt;
  }

  @Override
  void limitTypos(int most) {
    for (WordCursor word : words) {
      word.limitTypos(most);
    }
  }

  /** The documents of the words that start a path, or of those that end one if they are fewer. */
  @Override
  public long cost() {
    long starting = 0;
    long ending = 0;
    boolean lastMayLack = false;
    for (int i = 0; i < edges.length; i++) {
      starting += typosToStartAt[edges[i].from()] < CoverQuery.REQUIRED ? words[i].cost() : 0;
      ending += edges[i].to() == Clause.END ? words[i].cost() : 0;
      lastMayLack |= edges[i].to() == Clause.END && maySkip(edges[i]);
    }
    return lastMayLack ? starting : Math.min(starting, ending);
  }
}
