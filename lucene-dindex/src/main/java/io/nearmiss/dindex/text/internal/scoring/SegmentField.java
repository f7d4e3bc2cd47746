package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** What the cursors over one field of one segment share. Not thread-safe. */
final class SegmentField {
  private static final int TERMS_BETWEEN_CHECKS = 16;

  /** Receives an enum that stands on a term. */
  interface TermVisitor {
    void visit(TermsEnum term) throws IOException;
  }

  final TermsEnum dictionary;
  final boolean hasPositions;
  final int maxDoc;

  /** The segment's place in the states of the query's terms, or -1 if they are another reader's. */
  private final int ord;

  private final @Nullable NumericDocValues norms;
  private final Deadline deadline;
  private @Nullable PostingsEnum spare;
  private int normDoc = -1;
  private long norm = 1;
  private int termsOpened;

  SegmentField(
      Terms terms, int maxDoc, int ord, @Nullable NumericDocValues norms, Deadline deadline)
      throws IOException {
    dictionary = terms.iterator();
    hasPositions = terms.hasPositions();
    this.maxDoc = maxDoc;
    this.ord = ord;
    this.norms = norms;
    this.deadline = deadline;
  }

  /** Moves the dictionary to a term, if the segment has it. */
  boolean seek(IndexTerm term) throws IOException {
    checkNowAndThen();
    if (ord < 0 || term.states.length == 0) {
      return dictionary.seekExact(term.bytes);
    }
    TermState state = term.states[ord];
    if (state != null) {
      dictionary.seekExact(term.bytes, state);
    }
    return state != null;
  }

  /** Visits the terms that begin with a prefix. */
  void forEachCompletion(BytesRef prefix, TermVisitor visitor) throws IOException {
    BytesRef term =
        dictionary.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : dictionary.term();
    for (; term != null && StringHelper.startsWith(term, prefix); term = dictionary.next()) {
      checkNowAndThen();
      visitor.visit(dictionary);
    }
  }

  boolean isTimed() {
    return deadline.isTimed();
  }

  private void checkNowAndThen() throws IOException {
    if (++termsOpened % TERMS_BETWEEN_CHECKS == 0) {
      deadline.check();
    }
  }

  /** The postings of the dictionary's current term, valid until the next call. */
  PostingsEnum borrowPostings(int flags) throws IOException {
    spare = dictionary.postings(spare, flags);
    return spare;
  }

  long norm(int doc) throws IOException {
    assert doc >= normDoc;
    if (doc != normDoc && norms != null) {
      normDoc = doc;
      norm = norms.advanceExact(doc) ? norms.longValue() : 1;
    }
    return norm;
  }
}
