package io.nearmiss.dindex.text;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Skips the documents that lack too many slots to stay within a number of typos: Lucene's MaxScore
 * idea, with typos in place of scores.
 */
final class Requirements {
  private static final class Slot {
    final List<Cursor> cursors = new ArrayList<>();
    final int missingCost;

    /** No document of the segment is charged less for this slot. */
    int floor;

    long documents;

    Slot(int missingCost) {
      this.missingCost = missingCost;
      floor = missingCost;
    }
  }

  /**
   * If a document may lack so many of the rarest slots, asking for each costs more than it saves.
   */
  private static final int MOST_SLOTS_IN_A_SET = 32;

  private final Clause[] clauses;
  private final Cursor[] cursors;

  /** The floors of all slots before each. */
  private final long[] floorBefore;

  /**
   * The slots that make a difference, rarest first, with their documents and what lacking costs.
   */
  private final List<Slot> slots;

  private final Union[] documents;
  private final int[] losses;

  /** The typos that a document may have above the floors. */
  private long spare;

  /** Sets of slots, each too costly to lack altogether. */
  private Union[] required = {};

  Requirements(Clause[] clauses, Cursor[] cursors, int[] missingCosts) {
    this.clauses = clauses;
    this.cursors = cursors;
    List<Slot> all = Arrays.stream(missingCosts).mapToObj(Slot::new).toList();
    for (int i = 0; i < clauses.length; i++) {
      List<Slot> covered = all.subList(clauses[i].fromSlot(), clauses[i].toSlot());
      int least = covered.size() == 1 ? cursors[i].leastTypos() : 0;
      for (Slot slot : covered) {
        slot.cursors.add(cursors[i]);
        slot.floor = Math.min(slot.floor, least);
        slot.documents += cursors[i].cost();
      }
    }
    floorBefore = new long[all.size() + 1];
    for (int at = 0; at < all.size(); at++) {
      floorBefore[at + 1] = floorBefore[at] + all.get(at).floor;
    }
    slots =
        all.stream()
            .filter(slot -> slot.missingCost > slot.floor)
            .sorted(Comparator.comparingLong(slot -> slot.documents))
            .toList();
    documents = slots.stream().map(slot -> new Union(slot.cursors)).toArray(Union[]::new);
    losses = slots.stream().mapToInt(slot -> slot.missingCost - slot.floor).toArray();
  }

  void limitTypos(int most) {
    spare = most - floorBefore[floorBefore.length - 1];
    Map<Cursor, Integer> limits = new HashMap<>();
    for (int i = 0; i < clauses.length && spare >= 0; i++) {
      long own = floorBefore[clauses[i].toSlot()] - floorBefore[clauses[i].fromSlot()];
      limits.merge(cursors[i], (int) (spare + own), Math::max);
    }
    limits.forEach(Cursor::limitTypos);
    List<Union> sets = new ArrayList<>();
    List<Cursor> set = new ArrayList<>();
    long loss = 0;
    for (int i = 0; i < losses.length && (i < MOST_SLOTS_IN_A_SET || !sets.isEmpty()); i++) {
      set.addAll(slots.get(i).cursors);
      loss += losses[i];
      if (loss > spare) {
        sets.add(loss == losses[i] ? documents[i] : new Union(set));
        set.clear();
        loss = 0;
      }
    }
    required = sets.toArray(Union[]::new);
  }

  /** Whether {@link #skipFrom} skips anything. */
  boolean narrowsDown() {
    return spare < 0 || required.length > 0;
  }

  /** No document from the target up to the one returned can stay within the limit. */
  int skipFrom(int target) throws IOException {
    if (spare < 0) {
      return NO_MORE_DOCS;
    }
    for (int i = 0; i < required.length && target != NO_MORE_DOCS; ) {
      int next = required[i].advance(target);
      i = next == target || i == 0 ? i + 1 : 0;
      target = next;
    }
    return target;
  }

  boolean lacksTooMuch(int doc) throws IOException {
    if (required.length == 0 || required.length == losses.length) {
      return false;
    }
    long left = spare;
    for (int i = 0; i < losses.length && left >= 0; i++) {
      left -= documents[i].advance(doc) == doc ? 0 : losses[i];
    }
    return left < 0;
  }

  /** At most this many documents are not skipped. */
  long cost() {
    return spare < 0 ? 0 : required.length == 0 ? Long.MAX_VALUE : required[0].cost();
  }
}
