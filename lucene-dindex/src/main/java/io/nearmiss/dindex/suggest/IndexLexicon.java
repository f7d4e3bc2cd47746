package io.nearmiss.dindex.suggest;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The terms of one field, in the documents that a searcher sees. */
final class IndexLexicon implements Lexicon {
  private final TermSearcher searcher;

  IndexLexicon(TermSearcher searcher) {
    this.searcher = searcher;
  }

  @Override
  public List<List<Neighbor>> find(List<Lookup> lookups) throws IOException {
    List<List<Neighbor>> found = new ArrayList<>();
    for (Lookup lookup : lookups) {
      found.add(searcher.within(lookup.word(), lookup.tolerance()));
    }
    return found;
  }

  @Override
  public long[] together(List<Pair> pairs) throws IOException {
    long[] counts = new long[pairs.size()];
    for (LeafReaderContext leaf : searcher.reader().leaves()) {
      SegmentTerms terms = SegmentTerms.of(leaf.reader(), searcher.field());
      if (terms != null) {
        count(pairs, terms, searcher.visibleDocs(leaf), counts);
      }
    }
    for (int i = 0; i < counts.length; i++) {
      if (pairs.get(i).equals(Pair.ALL_DOCUMENTS)) {
        counts[i] = searcher.documents();
      }
    }
    return counts;
  }

  private void count(List<Pair> pairs, SegmentTerms terms, @Nullable Bits visible, long[] counts)
      throws IOException {
    Deadline deadline = searcher.deadline().or(terms.deadline());
    TermsEnum left = terms.terms(deadline).iterator();
    TermsEnum right = terms.terms(deadline).iterator();

    PostingsEnum first = null;
    PostingsEnum second = null;
    for (int i = 0; i < counts.length; i++) {
      deadline.check();
      Pair pair = pairs.get(i);
      boolean oneTerm = pair.first().equals(pair.second());
      if (counts[i] >= ENOUGH_TOGETHER || !left.seekExact(new BytesRef(pair.first()))) {
        continue;
      }
      if (oneTerm && visible == null) {
        counts[i] += left.docFreq();
      } else if (oneTerm || right.seekExact(new BytesRef(pair.second()))) {
        first = left.postings(first, PostingsEnum.NONE);
        DocIdSetIterator both = first;
        if (!oneTerm) {
          second = right.postings(second, PostingsEnum.NONE);
          both = ConjunctionUtils.intersectIterators(List.of(first, second));
        }
        while (counts[i] < ENOUGH_TOGETHER && both.nextDoc() != NO_MORE_DOCS) {
          counts[i] += visible == null || visible.get(both.docID()) ? 1 : 0;
        }
      }
    }
  }
}
