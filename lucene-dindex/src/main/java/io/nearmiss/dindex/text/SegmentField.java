package io.nearmiss.dindex.text;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.jspecify.annotations.Nullable;

/** What the cursors over one field of one segment share. Not thread-safe. */
final class SegmentField {
  private static final int TERMS_BETWEEN_CHECKS = 16;

  final TermsEnum dictionary;
  final boolean hasPositions;
  final int maxDoc;
  private final @Nullable NumericDocValues norms;
  private @Nullable PostingsEnum spare;
  private long norm = 1;
  private final Deadline deadline;
  private int termsOpened;

  SegmentField(Terms terms, int maxDoc, @Nullable NumericDocValues norms, Deadline deadline)
      throws IOException {
    dictionary = terms.iterator();
    hasPositions = terms.hasPositions();
    this.maxDoc = maxDoc;
    this.norms = norms;
    this.deadline = deadline;
  }

  /** Called for each term that is opened, of which a word may have millions. */
  void checkNowAndThen() throws IOException {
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
    if (norms != null && norms.docID() != doc) {
      norm = norms.advanceExact(doc) ? norms.longValue() : 1;
    }
    return norm;
  }
}
