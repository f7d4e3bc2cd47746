package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.format.StoredDocs;
import java.io.IOException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Leads from a segment's terms to their documents and counts. Not thread-safe. */
final class TermDocs {
  /** The count of a term that has no live document. */
  static final long NONE = Long.MIN_VALUE;

  private final Segment segment;
  private final @Nullable String weightField;
  private @Nullable TermsEnum dictionary;
  private @Nullable PostingsEnum postings;
  private @Nullable NumericDocValues weights;

  TermDocs(Segment segment, @Nullable String weightField) {
    this.segment = segment;
    this.weightField = weightField;
  }

  /** Adds counts, either of which may be {@link #NONE}. */
  static long sum(long a, long b) {
    if (a == NONE || b == NONE) {
      return Math.max(a, b);
    }
    return Math.addExact(a, b);
  }

  /** Whether the segment's reader shows a term. */
  boolean has(String term) throws IOException {
    return seek(term) != null;
  }

  /** A term's documents, deleted ones included, valid until the next call. */
  DocIdSetIterator docs(String term) throws IOException {
    TermsEnum found = seek(term);
    return found == null ? DocIdSetIterator.empty() : postings(found);
  }

  /** The number or weight of a term's live documents, or {@link #NONE}. */
  long count(String term, int docs) throws IOException {
    if (StoredDocs.isOneDoc(docs)) {
      return weigh(StoredDocs.doc(docs));
    }
    if (docs != StoredDocs.UNKNOWN && countsAreStored()) {
      return docs;
    }
    TermsEnum found = seek(term);
    return found == null ? NONE : count(found);
  }

  /** The same for the term that an enum of this segment stands on. */
  long count(TermsEnum term) throws IOException {
    if (countsAreStored()) {
      return term.docFreq();
    }
    long total = NONE;
    PostingsEnum docs = postings(term);
    for (int doc; (doc = docs.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
      total = sum(total, weigh(doc));
    }
    return total;
  }

  private boolean countsAreStored() {
    return segment.accepted == null && weightField == null;
  }

  private long weigh(int doc) throws IOException {
    Bits accepted = segment.accepted;
    if (accepted != null && !accepted.get(doc)) {
      return NONE;
    }
    if (weightField == null) {
      return 1;
    }
    if (weights == null || weights.docID() > doc) {
      weights = DocValues.getNumeric(segment.reader, weightField);
    }
    return weights.advanceExact(doc) ? weights.longValue() : 1;
  }

  private @Nullable TermsEnum seek(String term) throws IOException {
    if (dictionary == null) {
      dictionary = segment.terms.terms(segment.deadline).iterator();
    }
    return dictionary.seekExact(new BytesRef(term)) ? dictionary : null;
  }

  private PostingsEnum postings(TermsEnum term) throws IOException {
    postings = term.postings(postings, PostingsEnum.NONE);
    return postings;
  }
}
