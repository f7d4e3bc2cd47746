package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Placement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.search.DocIdSetIterator;

/**
 * Skips the documents that lack too many slots to stay within a penalty. The slots are taken rarest
 * first and cut into sets that are each too costly to lack altogether, so a document must have one
 * of every set. With all slots required that is a plain conjunction.
 */
final class Requirements {
  private static final class Slot {
    final List<Cursor> cursors = new ArrayList<>();

    /** No document of the segment is charged less for this slot. */
    long floor;

    /** What lacking it costs above the floor. */
    long loss;

    long documents;
  }

  /**
   * If a document may lack so many of the rarest slots, asking for each costs more than it saves.
   */
  private static final int MOST_SLOTS_IN_A_SET = 32;

  /** After so many leaps a candidate is given, so that Lucene can look at its time-out. */
  private static final int MOST_LEAPS = 256;

  /** The slots that make a difference, rarest first. */
  private final List<Slot> slots = new ArrayList<>();

  private final Pace pace;
  private long floors;

  /** The penalty that a document may have above the floors. */
  private long spare;

  private DocUnion[] required = {};

  /** The last document that had one of every set. */
  private int agreed = -1;

  Requirements(SlotLayout layout, Cursor[] cursors, Pace pace) {
    this.pace = pace;
    Slot[] all = new Slot[layout.slots()];
    for (int at = 0; at < all.length; at++) {
      all[at] = new Slot();
      all[at].floor = layout.missingCosts[at];
    }
    for (Placement placement : layout.placements) {
      Cursor cursor = cursors[placement.clause()];
      long cost = cursor.cost();
      int least = placement.to() == placement.from() + 1 ? cursor.leastTypos() : 0;
      for (int at = placement.from(); at < placement.to() && cost > 0; at++) {
        all[at].cursors.add(cursor);
        all[at].floor = Math.min(all[at].floor, least);
        all[at].documents += cost;
      }
    }
    for (int at = 0; at < all.length; at++) {
      floors += all[at].floor * layout.repeats[at];
      all[at].loss = (layout.missingCosts[at] - all[at].floor) * layout.repeats[at];
      if (all[at].loss > 0) {
        slots.add(all[at]);
      }
    }
    slots.sort(Comparator.comparingLong(slot -> slot.documents));
  }

  /** No document of the segment has a lower penalty. */
  int leastPenalty() {
    return (int) Math.min(floors, SlotLayout.REQUIRED);
  }

  void limitPenalty(int most) {
    spare = most - floors;
    List<DocUnion> sets = new ArrayList<>();
    List<Cursor> set = new ArrayList<>();
    long loss = 0;
    for (int i = 0; i < slots.size() && (i < MOST_SLOTS_IN_A_SET || !sets.isEmpty()); i++) {
      set.addAll(slots.get(i).cursors);
      loss += slots.get(i).loss;
      if (loss > spare) {
        sets.add(new DocUnion(set));
        set.clear();
        loss = 0;
      }
    }
    required = sets.toArray(new DocUnion[0]);
  }

  /** Whether {@link #skipFrom} skips anything. */
  boolean narrowsDown() {
    return spare < 0 || required.length > 0;
  }

  /** No document from the target up to the one returned can stay within the limit. */
  int skipFrom(int target) throws IOException {
    if (spare < 0) {
      return DocIdSetIterator.NO_MORE_DOCS;
    }
    for (int i = 0, leaps = 0; i < required.length; ) {
      pace.step(1);
      int next = required[i].advance(target);
      if (next == DocIdSetIterator.NO_MORE_DOCS || (next > target && ++leaps > MOST_LEAPS)) {
        return next;
      }
      i = next == target || i == 0 ? i + 1 : 0;
      target = next;
    }
    agreed = target;
    return target;
  }

  /** Whether a document that {@link #skipFrom} gave has one of every set. */
  boolean areMetBy(int doc) throws IOException {
    for (int i = 0; i < required.length && doc != agreed; i++) {
      if (required[i].advance(doc) != doc) {
        return false;
      }
    }
    return true;
  }

  /** At most this many documents are not skipped. */
  long cost() {
    return spare < 0 ? 0 : required.length == 0 ? Long.MAX_VALUE : required[0].cost();
  }
}
