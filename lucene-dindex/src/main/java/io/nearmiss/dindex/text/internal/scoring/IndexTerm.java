package io.nearmiss.dindex.text.internal.scoring;

import java.io.IOException;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A term with its frequencies and its place in each segment's dictionary, so that it is looked up
 * only once. Equal to any other with the same bytes.
 *
 * @lucene.internal
 */
public final class IndexTerm implements Comparable<IndexTerm> {
  private static final int OWN_BYTES = 160;
  private static final int STATE_BYTES = 96;

  /** A reference, and a charge for the seek that fills it, which so bounds the time of seeking. */
  private static final int SEGMENT_BYTES = 8;

  private static final TermState[] NO_STATES = {};

  final BytesRef bytes;
  private final int segments;

  /** By the ordinal of the leaf; empty if they were not kept. */
  @Nullable TermState[] states;

  private int docFreq;
  private long totalFreq;

  /** A term that no segment is known to have yet. */
  public IndexTerm(BytesRef bytes, int segments) {
    this.bytes = bytes;
    this.segments = segments;
    states = new TermState[segments];
  }

  /** Stands in statistics for the terms that begin with a prefix, which are too many to count. */
  public static IndexTerm estimate(BytesRef prefix, int docFreq) {
    IndexTerm term = new IndexTerm(prefix, 0);
    term.docFreq = docFreq;
    term.totalFreq = docFreq;
    return term;
  }

  /** Takes in a segment whose dictionary stands on the term. Only before the term is shared. */
  public void add(int segment, TermsEnum found) throws IOException {
    assert states[segment] == null && found.term().equals(bytes);
    states[segment] = found.termState();
    docFreq += found.docFreq();
    totalFreq += found.totalTermFreq();
  }

  /** Whether a segment has it in a document that is not deleted or hidden. */
  public boolean isLiveIn(LeafReaderContext leaf, TermsEnum dictionary) throws IOException {
    TermState state = states[leaf.ord];
    Bits live = leaf.reader().getLiveDocs();
    if (state == null || live == null) {
      return state != null;
    }
    dictionary.seekExact(bytes, state);
    PostingsEnum docs = dictionary.postings(null, PostingsEnum.NONE);
    for (int doc; (doc = docs.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
      if (live.get(doc)) {
        return true;
      }
    }
    return false;
  }

  /** Saves their memory, at the cost of a second seek. Only before the term is shared. */
  public void forgetStates() {
    states = NO_STATES;
  }

  /** Whether {@link #estimate} made it. */
  public boolean isEstimate() {
    return segments == 0;
  }

  /** The number of documents that have it, deleted ones included. */
  public int docFreq() {
    return docFreq;
  }

  long totalFreq() {
    return Math.max(docFreq, totalFreq);
  }

  /** The heap that it takes, with its entry in a map. */
  public long heapBytes() {
    long heap = OWN_BYTES + 3L * bytes.length + (long) SEGMENT_BYTES * segments;
    for (TermState state : states) {
      heap += state == null ? 0 : STATE_BYTES;
    }
    return heap;
  }

  @Override
  public int compareTo(IndexTerm other) {
    return bytes.compareTo(other.bytes);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof IndexTerm other && bytes.equals(other.bytes);
  }

  @Override
  public int hashCode() {
    return bytes.hashCode();
  }

  @Override
  public String toString() {
    return Term.toString(bytes);
  }
}
