package io.nearmiss.cli.sources;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.SearchStats;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches a source's terms, and answers with its values as they were typed. */
public final class ValueSearcher {
  private final Source source;
  private final TermSearcher terms;

  /** A searcher that counts its costs in {@code stats}, if given. Thread-safe. */
  public ValueSearcher(Source source, @Nullable SearchStats stats) throws IOException {
    this.source = source;
    this.terms = stats == null ? source.searcher() : source.searcher().withStats(stats);
  }

  /** Every value within a tolerance of a query, best first. */
  public List<Neighbor> within(String query, Tolerance tolerance) throws IOException {
    return asTyped(terms.within(source.rules().term(query), tolerance));
  }

  /** The k values nearest to a query. */
  public List<Neighbor> nearest(String query, int k, Tolerance tolerance) throws IOException {
    String term = source.rules().term(query);
    if (!source.rules().folds()) {
      return terms.nearest(term, k, tolerance);
    }
    // A term's count is that of all its spellings, so a term that lost a tie for the last place
    // may have a spelling that wins it. Ask for more until the tie is whole.
    for (long asked = 2L * k; ; asked *= 4) {
      List<Neighbor> found =
          terms.nearest(term, (int) Math.min(asked, Integer.MAX_VALUE), tolerance);
      if (found.size() < asked
          || found.get(found.size() - 1).distance() > found.get(k - 1).distance()) {
        List<Neighbor> values = asTyped(found);
        return values.subList(0, Math.min(k, values.size()));
      }
    }
  }

  private List<Neighbor> asTyped(List<Neighbor> found) throws IOException {
    if (!source.rules().folds() || found.isEmpty()) {
      return found;
    }
    Occurrences occurrences = new Occurrences(source);
    List<Neighbor> values = new ArrayList<>();
    for (Neighbor neighbor : found) {
      for (Occurrences.Spelling spelling : occurrences.spellings(neighbor.term())) {
        values.add(new Neighbor(spelling.value(), neighbor.distance(), spelling.count()));
      }
    }
    values.sort(Comparator.naturalOrder());
    return values;
  }
}
