package io.nearmiss.closs.internal.candidates;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.Damage;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.util.Collection;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/** Rows of one cell: the terms of a field. */
record FieldRows(SegmentTerms segment) implements RowSource {
  @Override
  public void forEach(RowVisitor visitor, Deadline deadline) throws IOException {
    Pacer pacer = new Pacer(deadline);
    TermsEnum dictionary = segment.terms(deadline).iterator();
    PostingsEnum postings = null;
    for (BytesRef term = dictionary.next(); term != null; term = dictionary.next()) {
      pacer.spend(term.length);
      if (Utf8.isValid(term)) {
        postings = dictionary.postings(postings, PostingsEnum.NONE);
        visitor.visit(term, postings::nextDoc);
      }
    }
  }

  @Override
  public void forEach(Collection<BytesRef> wanted, RowVisitor visitor, Deadline deadline)
      throws IOException {
    TermsEnum dictionary = segment.terms(deadline).iterator();
    for (BytesRef term : wanted) {
      if (dictionary.seekExact(term)) {
        visitor.visit(term, dictionary.postings(null, PostingsEnum.NONE)::nextDoc);
      }
    }
  }

  @Override
  public void diagnose(Throwable failure) throws IOException {
    Damage.diagnose(segment, failure);
  }
}
