package io.nearmiss.closs.expand;

import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.TypoModel;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.SegmentReader;
import org.jspecify.annotations.Nullable;

/** Finds groups in the reader at hand, with a model of each field that outlives readers. */
final class IndexGroups implements Expander.GroupFinder {
  private final double threshold;
  private final Map<String, FieldLearner> learners = new ConcurrentHashMap<>();

  IndexGroups(double threshold) {
    // Refuses a wrong threshold now, and not in the first query.
    new Clusterer().withThreshold(threshold);
    this.threshold = threshold;
  }

  @Override
  public Optional<Cluster> find(
      IndexReader reader, @Nullable QueryTimeout timeout, String field, String word)
      throws IOException {
    // IndexWriter runs a query that deletes on each segment alone. There a real word may be rare
    // enough to pass for a typo, and its documents would be lost.
    if (reader instanceof SegmentReader || !SegmentTerms.exists(reader, field)) {
      return Optional.empty();
    }
    TermSearcher untimed = new TermSearcher(reader, field);
    TermSearcher terms = timeout == null ? untimed : untimed.withTimeout(timeout);
    Optional<TypoModel> model =
        learners.computeIfAbsent(field, name -> new FieldLearner(threshold)).modelFor(terms);
    return model.isEmpty() ? Optional.empty() : model.get().groupOf(terms, word);
  }
}
