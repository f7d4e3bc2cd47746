package io.nearmiss.solr;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Lexicon;
import io.nearmiss.solr.ShardAnswers.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.request.SolrQueryRequest;
import org.jspecify.annotations.Nullable;

/** A field's terms in all shards, with their counts summed, as if they were in one index. */
final class CollectionTerms implements Lexicon {
  /** Keeps a question well under the 2 MB that Solr takes as a form. */
  private static final int PAIRS_PER_QUESTION = 2000;

  /**
   * Terms in code point order, each at distance 0.
   *
   * @param last the term after which the next page starts, or null at the end
   */
  record Page(List<Neighbor> terms, @Nullable String last) {}

  private final Shards shards;
  private final TermField field;

  CollectionTerms(Shards shards, TermField field) throws IOException {
    this.shards = shards;
    this.field = field;
    requireWeights();
  }

  /**
   * A dynamic field's pattern lets a mistyped name pass the schema, and every document would then
   * weigh 1. Some shards may rightly lack the field, so only all of them together can tell.
   */
  private void requireWeights() throws IOException {
    String weights = field.weights();
    SolrQueryRequest request = shards.request();
    if (weights == null
        || !request.getSchema().isDynamicField(weights)
        || field.hasWeightsIn(request.getSearcher())
        || !shards.areAll()) {
      return;
    }
    List<List<List<?>>> answers = shards.ask(field.question(Topic.FIELDS));
    if (answers.size() == shards.count()
        && answers.stream().anyMatch(answer -> (Boolean) answer.get(0).get(0))
        && answers.stream().noneMatch(answer -> (Boolean) answer.get(0).get(1))) {
      throw inNoDocument(weights);
    }
  }

  private static IllegalArgumentException inNoDocument(String name) {
    return new IllegalArgumentException("no document has a field \"" + name + "\": check its name");
  }

  /** The exact result of a search, in {@link Neighbor}'s order. */
  List<Neighbor> neighbors(NeighborSearch search) throws IOException {
    if (search.text.isEmpty()) {
      return List.of();
    }
    ModifiableSolrParams question = search.question();
    question.set("ties", shards.count() > 1);
    List<Neighbor> all = summed(shards.ask(question), 0);
    List<Neighbor> first = all.stream().sorted().limit(search.k).toList();
    search.checkSize(first.size());
    return first;
  }

  /** The terms after a given one: at most {@code rows}, or one from each shard if that is more. */
  Page page(@Nullable String after, int rows) throws IOException {
    int rowsEach = Math.max(1, rows / shards.count());
    ModifiableSolrParams question = field.question(Topic.TERMS);
    question.set("from", after == null ? "" : after + '\0');
    question.set("rows", rowsEach);
    List<List<List<?>>> answers = shards.ask(question);
    // A dynamic field's pattern lets a mistyped name pass the schema.
    if (answers.size() == shards.count() && answers.stream().allMatch(List::isEmpty)) {
      throw inNoDocument(field.field().getName());
    }
    // A sum is whole only as far as every shard has got.
    String last =
        answers.stream()
            .map(answer -> ShardAnswers.neighborsIn(answer, 0))
            .filter(terms -> terms.size() == rowsEach)
            .map(terms -> terms.get(rowsEach - 1).term())
            .min(Neighbor.CODE_POINT_ORDER)
            .orElse(null);
    return new Page(
        summed(answers, 0).stream()
            .filter(n -> last == null || Neighbor.CODE_POINT_ORDER.compare(n.term(), last) <= 0)
            .sorted(Comparator.comparing(Neighbor::term, Neighbor.CODE_POINT_ORDER))
            .toList(),
        last);
  }

  @Override
  public List<List<Neighbor>> find(List<Lookup> lookups) throws IOException {
    if (lookups.isEmpty()) {
      return List.of();
    }
    ModifiableSolrParams question = field.question(Topic.LOOKUPS);
    question.set("word", lookups.stream().map(Lookup::word).toArray(String[]::new));
    question.set("radius", lookups.stream().map(l -> "" + l.radius()).toArray(String[]::new));
    List<List<List<?>>> answers = shards.ask(question);
    List<List<Neighbor>> found = new ArrayList<>();
    for (int i = 0; i < lookups.size(); i++) {
      found.add(summed(answers, i));
    }
    return found;
  }

  @Override
  public long[] together(List<Pair> pairs) throws IOException {
    long[] counts = new long[pairs.size()];
    for (int start = 0; start < counts.length; start += PAIRS_PER_QUESTION) {
      List<Pair> some = pairs.subList(start, Math.min(counts.length, start + PAIRS_PER_QUESTION));
      ModifiableSolrParams question = field.question(Topic.PAIRS);
      question.set("first", some.stream().map(Pair::first).toArray(String[]::new));
      question.set("second", some.stream().map(Pair::second).toArray(String[]::new));
      for (List<List<?>> answer : shards.ask(question)) {
        for (int i = 0; i < some.size() && !answer.isEmpty(); i++) {
          counts[start + i] += (Long) answer.get(0).get(i);
        }
      }
    }
    return counts;
  }

  private static List<Neighbor> summed(List<List<List<?>>> answers, int row) {
    Map<String, Neighbor> byTerm = new HashMap<>();
    for (List<List<?>> answer : answers) {
      for (Neighbor neighbor : ShardAnswers.neighborsIn(answer, row)) {
        byTerm.merge(neighbor.term(), neighbor, CollectionTerms::sum);
      }
    }
    return new ArrayList<>(byTerm.values());
  }

  private static Neighbor sum(Neighbor a, Neighbor b) {
    return new Neighbor(a.term(), a.distance(), Math.addExact(a.count(), b.count()));
  }
}
