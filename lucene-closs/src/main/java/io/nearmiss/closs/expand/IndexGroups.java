package io.nearmiss.closs.expand;

import io.nearmiss.closs.internal.typos.Boldness;
import io.nearmiss.closs.internal.typos.LiveGroup;
import io.nearmiss.closs.internal.typos.Rules;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.SegmentReader;
import org.jspecify.annotations.Nullable;

/** Finds groups in the reader at hand, with a typo rule for each field that outlives readers. */
final class IndexGroups implements Expander.GroupFinder {
  private final Boldness boldness;
  private final Map<String, FieldLearner> learners = new ConcurrentHashMap<>();

  IndexGroups(Boldness boldness) {
    this.boldness = boldness;
  }

  @Override
  public List<String> find(
      IndexReader reader, @Nullable QueryTimeout timeout, String field, String word)
      throws IOException {
    // In one segment alone, a real word may be rare enough to pass for a typo.
    if (reader instanceof SegmentReader || !SegmentTerms.exists(reader, field)) {
      return List.of();
    }
    TermSearcher untimed = new TermSearcher(reader, field);
    TermSearcher terms = timeout == null ? untimed : untimed.withTimeout(timeout);
    Optional<Rules> rule =
        learners.computeIfAbsent(field, name -> new FieldLearner(boldness)).ruleFor(terms);
    return rule.isEmpty()
        ? List.of()
        : LiveGroup.of(word, rule.get(), terms).stream().map(Neighbor::term).toList();
  }
}
