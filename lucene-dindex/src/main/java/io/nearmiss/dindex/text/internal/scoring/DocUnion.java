package io.nearmiss.dindex.text.internal.scoring;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.DocIdSetIterator;

/**
 * The documents of any of several iterators, by a heap. Lucene's own takes only scorers. Several
 * unions may share a {@link Cursor}, as long as their targets never go back.
 */
final class DocUnion extends DocIdSetIterator {
  private final DocIdSetIterator[] members;

  /** Document in the upper half, member in the lower. */
  private final long[] heap;

  private int size;
  private int current = -1;

  DocUnion(List<? extends DocIdSetIterator> members) {
    this.members = members.toArray(new DocIdSetIterator[0]);
    heap = new long[members.size()];
    for (; size < heap.length; size++) {
      heap[size] = entry(-1, size);
    }
  }

  @Override
  public long cost() {
    long cost = 0;
    for (DocIdSetIterator member : members) {
      cost += member.cost();
    }
    return cost;
  }

  /** The first document from a target on, which may be the current one. */
  @Override
  public int advance(int target) throws IOException {
    while (size > 0 && docAt(0) < target) {
      int member = (int) heap[0];
      sink(0, entry(advance(members[member], docAt(0), target), member));
    }
    current = size == 0 ? NO_MORE_DOCS : docAt(0);
    return current;
  }

  @Override
  public int nextDoc() throws IOException {
    return advance(current + 1);
  }

  @Override
  public int docID() {
    return current;
  }

  /** Each call is a virtual one, and costs as much as the step itself, so there is only one. */
  private static int advance(DocIdSetIterator docs, int doc, int target) throws IOException {
    if (docs instanceof Cursor cursor) {
      return cursor.reach(target);
    }
    return doc + 1 == target ? docs.nextDoc() : docs.advance(target);
  }

  /** Lists the members that are on the document last advanced to, and returns their number. */
  int membersOn(int doc, int[] into) {
    int found = 0;
    if (size > 0 && docAt(0) == doc) {
      into[found++] = 0;
    }
    for (int i = 0; i < found; i++) {
      int left = 2 * into[i] + 1;
      for (int child = left; child < Math.min(size, left + 2); child++) {
        if (docAt(child) == doc) {
          into[found++] = child;
        }
      }
      into[i] = (int) heap[into[i]];
    }
    return found;
  }

  /** Drops all but the first members. */
  void retainFirst(int count) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if ((int) heap[i] < count) {
        heap[kept++] = heap[i];
      }
    }
    size = kept;
    for (int i = size / 2 - 1; i >= 0; i--) {
      sink(i, heap[i]);
    }
  }

  private void sink(int at, long entry) {
    for (int child; (child = 2 * at + 1) < size; at = child) {
      if (child + 1 < size && heap[child + 1] < heap[child]) {
        child++;
      }
      if (entry <= heap[child]) {
        break;
      }
      heap[at] = heap[child];
    }
    heap[at] = entry;
  }

  private int docAt(int at) {
    return (int) (heap[at] >> 32);
  }

  private static long entry(int doc, int member) {
    return (long) doc << 32 | member;
  }
}
