package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.format.StoredDocs;
import io.nearmiss.dindex.internal.search.TermMatch;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.LongsRef;
import org.apache.lucene.util.packed.GrowableWriter;
import org.apache.lucene.util.packed.PackedInts;
import org.jspecify.annotations.Nullable;

/**
 * A segment's matching documents, each with its least distance: a list while they are few, and then
 * a bitset with a few bits of distance per document.
 */
final class DocDistances {
  /** The documents in order. */
  abstract static class Docs extends DocIdSetIterator {
    int doc = -1;

    abstract int distance();

    @Override
    public int docID() {
      return doc;
    }

    @Override
    public int nextDoc() throws IOException {
      return advance(doc + 1);
    }
  }

  private record Dense(FixedBitSet docs, GrowableWriter distances) {
    void add(int doc, int distance) {
      if (!docs.getAndSet(doc) || distance < distances.get(doc)) {
        distances.set(doc, distance);
      }
    }
  }

  private final int maxDoc;

  /** Document in the upper half, distance in the lower. */
  private long[] sparse = LongsRef.EMPTY_LONGS;

  private @Nullable Dense dense;
  private long added;
  private int nearest = Tolerance.UNLIMITED;

  DocDistances(int maxDoc) {
    this.maxDoc = maxDoc;
  }

  void add(TermMatch match, TermDocs postings) throws IOException {
    if (StoredDocs.isOneDoc(match.docs)) {
      // A damaged number has to fail here, where the search can tell why.
      add(Objects.checkIndex(StoredDocs.doc(match.docs), maxDoc), match.distance);
      return;
    }
    DocIdSetIterator each = postings.docs(match.term());
    for (int doc; (doc = each.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
      add(doc, match.distance);
    }
  }

  private void add(int doc, int distance) {
    nearest = Math.min(nearest, distance);
    if (dense == null && added > maxDoc >>> 7) {
      dense = new Dense(new FixedBitSet(maxDoc), new GrowableWriter(2, maxDoc, PackedInts.FAST));
      for (int i = 0; i < added; i++) {
        dense.add((int) (sparse[i] >>> 32), (int) sparse[i]);
      }
    }
    if (dense == null) {
      sparse = ArrayUtil.grow(sparse, (int) added + 1);
      sparse[(int) added] = (long) doc << 32 | distance;
    } else {
      dense.add(doc, distance);
    }
    added++;
  }

  boolean isEmpty() {
    return added == 0;
  }

  long cost() {
    return Math.min(added, maxDoc);
  }

  int nearest() {
    return nearest;
  }

  Docs iterator() {
    return dense == null ? sparseIterator() : denseIterator(dense);
  }

  private Docs sparseIterator() {
    int size = (int) added;
    Arrays.sort(sparse, 0, size);
    return new Docs() {
      private int at;

      @Override
      public int advance(int target) {
        while (at < size && sparse[at] >>> 32 < target) {
          at++;
        }
        doc = at < size ? (int) (sparse[at] >>> 32) : NO_MORE_DOCS;
        return doc;
      }

      @Override
      int distance() {
        return (int) sparse[at];
      }

      @Override
      public long cost() {
        return DocDistances.this.cost();
      }
    };
  }

  private Docs denseIterator(Dense all) {
    return new Docs() {
      @Override
      public int advance(int target) {
        doc = target < maxDoc ? all.docs().nextSetBit(target) : NO_MORE_DOCS;
        return doc;
      }

      @Override
      int distance() {
        return (int) all.distances().get(doc);
      }

      @Override
      public long cost() {
        return DocDistances.this.cost();
      }
    };
  }
}
