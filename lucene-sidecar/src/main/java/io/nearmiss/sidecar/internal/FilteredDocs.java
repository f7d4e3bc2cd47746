package io.nearmiss.sidecar.internal;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;

/**
 * Runs a filter ahead of a search that picks the best terms, which it must do among the documents
 * that pass.
 *
 * @lucene.internal
 */
public final class FilteredDocs {
  private static final int DOCS_PER_CHECK = 256;

  private FilteredDocs() {}

  /** For each of the searcher's leaves, the live documents that match a filter. */
  public static List<FixedBitSet> of(IndexSearcher searcher, Query filter, Deadline deadline)
      throws IOException {
    deadline.check();
    Weight weight =
        searcher.createWeight(searcher.rewrite(filter), ScoreMode.COMPLETE_NO_SCORES, 1);
    List<FixedBitSet> all = new ArrayList<>();
    for (LeafReaderContext leaf : searcher.getIndexReader().leaves()) {
      all.add(matching(leaf, weight, deadline));
    }
    return all;
  }

  /** The number of documents in what {@link #of} returned. */
  public static int count(List<FixedBitSet> passing) {
    return passing.stream().mapToInt(FixedBitSet::cardinality).sum();
  }

  private static FixedBitSet matching(LeafReaderContext leaf, Weight filter, Deadline deadline)
      throws IOException {
    deadline.check();
    FixedBitSet matching = new FixedBitSet(leaf.reader().maxDoc());
    ScorerSupplier supplier = filter.scorerSupplier(leaf);
    if (supplier != null) {
      Bits live = leaf.reader().getLiveDocs();
      Scorer scorer = supplier.get(Long.MAX_VALUE);
      // A costly filter may test many documents between two matches, so its phases are run here.
      TwoPhaseIterator test = scorer.twoPhaseIterator();
      DocIdSetIterator docs = test == null ? scorer.iterator() : test.approximation();
      for (int seen = 1; docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS; seen++) {
        if (seen % DOCS_PER_CHECK == 0) {
          deadline.check();
        }
        if ((live == null || live.get(docs.docID())) && (test == null || test.matches())) {
          matching.set(docs.docID());
        }
      }
    }
    // A filter that is one of our queries matches nothing once its time is up.
    deadline.check();
    return matching;
  }
}
