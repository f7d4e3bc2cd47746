package io.nearmiss.benchmarks.text;

import io.nearmiss.benchmarks.DataSets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries as they were typed and as they were meant, with people's judgements of the documents. */
final class JudgedQueries {
  /** One query. */
  record Typed(String id, String text, String meant) {
    boolean isMisspelled() {
      return !text.equals(meant);
    }

    /** Whether it is in the half that the weights of text queries were not chosen on. */
    boolean isHeldOut() {
      return Integer.parseInt(id) * 0x9E3779B1 < 0;
    }
  }

  /** In a random order that is always the same. */
  final List<Typed> queries = new ArrayList<>();

  /** By query and document. */
  private final Map<String, Map<String, Double>> gains = new HashMap<>();

  JudgedQueries(DataSets data, String collection) throws IOException {
    for (List<String> row : table(data, collection, "gains")) {
      double gain = Double.parseDouble(row.get(2));
      if (gain > 0) {
        gains.computeIfAbsent(row.get(0), id -> new HashMap<>()).put(row.get(1), gain);
      }
    }
    for (List<String> row : table(data, collection, "queries")) {
      if (gains.containsKey(row.get(0))) {
        queries.add(new Typed(row.get(0), row.get(1), row.get(2)));
      }
    }
    Collections.shuffle(queries, new Random(1));
  }

  static List<List<String>> table(DataSets data, String collection, String name)
      throws IOException {
    List<List<String>> rows = data.rows("judged/" + collection + "/" + name + ".tsv.gz");
    return rows.subList(1, rows.size());
  }

  /** The normalised discounted cumulative gain of a query's first ten hits, given their ids. */
  double ndcg(Typed query, List<String> hits) {
    Map<String, Double> own = Objects.requireNonNull(gains.get(query.id()));
    return discounted(hits.stream().map(hit -> own.getOrDefault(hit, 0.0)))
        / discounted(own.values().stream().sorted(Comparator.reverseOrder()));
  }

  private static double discounted(Stream<Double> gains) {
    List<Double> first = gains.limit(10).toList();
    return IntStream.range(0, first.size()).mapToDouble(i -> first.get(i) / Math.log(i + 2)).sum();
  }
}
