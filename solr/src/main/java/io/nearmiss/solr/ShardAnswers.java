package io.nearmiss.solr;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.suggest.Lexicon;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.search.Query;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.search.CollapsingQParserPlugin.CollapsingPostFilter;
import org.apache.solr.search.QueryLimits;
import org.apache.solr.search.SolrIndexSearcher;

/**
 * What one core says to a question of {@link CollectionTerms}. An answer is a list of rows, and
 * none if the core lacks the field. A question may come from anywhere, so the caps apply again.
 */
final class ShardAnswers {
  /** The parameter that holds the {@link Topic}. */
  static final String TOPIC = "topic";

  enum Topic {
    /** A {@link NeighborSearch}, answered by one row of neighbours. */
    NEIGHBORS,
    /** Values of {@code word} and {@code radius}, each answered by a row of neighbours. */
    LOOKUPS,
    /** Values of {@code first} and {@code second}, answered by one row of counts. */
    PAIRS,
    /** Up to {@code rows} terms starting at {@code from}, as one row of neighbours. */
    TERMS,
    /** One row that says whether the core has the field, and whether it has the weights. */
    FIELDS
  }

  private final Options question;
  private final Caps caps;
  private final TermField field;

  private ShardAnswers(SolrQueryRequest request, Options question) {
    this.question = question;
    caps = Caps.of(request.getCore());
    field = TermField.of(question, request.getSchema(), caps);
  }

  /**
   * Answers from the documents that pass the filters.
   *
   * @throws ExitableDirectoryReader.ExitingReaderException once the request is past its limits
   */
  static List<List<?>> answer(SolrQueryRequest request, Options question, List<Query> filters)
      throws IOException {
    return new ShardAnswers(request, question).answer(request.getSearcher(), filters);
  }

  private List<List<?>> answer(SolrIndexSearcher index, List<Query> filters) throws IOException {
    Topic topic = Topic.valueOf(question.required(TOPIC, "what to answer"));
    boolean hasField = SegmentTerms.exists(field.readerOf(index), field.name());
    if (!hasField && topic != Topic.FIELDS) {
      return List.of();
    }
    return switch (topic) {
      case NEIGHBORS -> List.of(neighbors(searcher(index, filters)));
      case LOOKUPS -> lookups(Lexicon.of(searcher(index, filters)));
      case PAIRS -> List.of(pairs(Lexicon.of(searcher(index, filters))));
      case TERMS -> List.of(terms(searcher(index, filters)));
      case FIELDS -> List.of(List.of(hasField, field.hasWeightsIn(index)));
    };
  }

  private TermSearcher searcher(SolrIndexSearcher index, List<Query> filters) throws IOException {
    QueryLimits limits = QueryLimits.getCurrentLimits();
    DirectoryReader reader = field.readerOf(index);
    TermSearcher searcher =
        new TermSearcher(
            limits.isLimitsEnabled() ? ExitableDirectoryReader.wrap(reader, limits) : reader,
            field.name());
    String weights = field.weights();
    if (weights != null && field.hasWeightsIn(index)) {
      searcher = searcher.withWeights(weights);
    }
    // Collapsing picks among a query's hits, so it can only come after them.
    List<Query> before =
        filters.stream().filter(f -> !(f instanceof CollapsingPostFilter)).toList();
    return before.isEmpty() ? searcher : searcher.withFilter(index.getDocSet(before).makeQuery());
  }

  private List<Object> neighbors(TermSearcher searcher) throws IOException {
    NeighborSearch search =
        new NeighborSearch(field, question.required("text", "the text"), question, caps);
    return row(search.run(searcher, question.flag("ties", false)));
  }

  private List<List<?>> lookups(Lexicon lexicon) throws IOException {
    List<String> words = question.all("word");
    List<String> radii = besides(words, "radius");
    List<List<?>> rows = new ArrayList<>();
    int found = 0;
    for (int i = 0; i < words.size(); i++) {
      int radius = Math.min(Integer.parseInt(radii.get(i)), caps.radius().most());
      var lookup = new Lexicon.Lookup(caps.checkLength(words.get(i)), radius);
      List<Neighbor> near = lexicon.find(List.of(lookup)).get(0);
      found = caps.terms().check("the number of terms near the text's words", found + near.size());
      rows.add(row(near));
    }
    return rows;
  }

  private List<Long> pairs(Lexicon lexicon) throws IOException {
    List<String> firsts = question.all("first");
    List<String> seconds = besides(firsts, "second");
    List<Lexicon.Pair> pairs = new ArrayList<>();
    for (int i = 0; i < firsts.size(); i++) {
      pairs.add(new Lexicon.Pair(firsts.get(i), seconds.get(i)));
    }
    return Arrays.stream(lexicon.together(pairs)).boxed().toList();
  }

  private List<String> besides(List<String> others, String name) {
    List<String> values = question.all(name);
    if (values.size() != others.size()) {
      throw new IllegalArgumentException(name + " must be given " + others.size() + " times");
    }
    return values;
  }

  private List<Object> terms(TermSearcher searcher) throws IOException {
    List<Neighbor> page = new ArrayList<>();
    searcher.forEachTerm(
        question.required("from", "the first term"),
        caps.terms().check("rows", question.number("rows", 1, 1)),
        (term, count) -> page.add(new Neighbor(term, 0, count)));
    return row(page);
  }

  private static List<Object> row(List<Neighbor> neighbors) {
    List<Object> row = new ArrayList<>(3 * neighbors.size());
    for (Neighbor neighbor : neighbors) {
      row.add(neighbor.term());
      row.add(neighbor.distance());
      row.add(neighbor.count());
    }
    return row;
  }

  /** The neighbours in a row of an answer. */
  static List<Neighbor> neighborsIn(List<List<?>> answer, int rowNumber) {
    List<?> row = answer.isEmpty() ? List.of() : answer.get(rowNumber);
    List<Neighbor> neighbors = new ArrayList<>();
    for (int i = 0; i < row.size(); i += 3) {
      neighbors.add(
          new Neighbor(row.get(i).toString(), (Integer) row.get(i + 1), (Long) row.get(i + 2)));
    }
    return neighbors;
  }
}
