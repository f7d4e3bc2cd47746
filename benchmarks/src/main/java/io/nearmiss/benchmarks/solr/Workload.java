package io.nearmiss.benchmarks.solr;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.closs.match.MatchPostingsFormat;
import io.nearmiss.sidecar.SidecarPostingsFormat;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What {@link SolrBenchmark} times.
 *
 * @param values the documents
 * @param texts what users type
 * @param queries each way to search, by its label, as Solr's {@code q} for a text
 */
record Workload(
    String collection,
    List<String> values,
    boolean hasWords,
    String postingsFormat,
    List<String> texts,
    Map<String, UnaryOperator<String>> queries) {
  private static final int TEXTS = 20_000;
  private static final int WORDS_IN_A_TEXT = 3;

  static Workload of(String kind, int size, DataSets data) throws IOException {
    return switch (kind) {
      case "names" -> ofNames(data.names(size, 1));
      case "words" -> ofWords(data.sentences());
      case "match" -> ofMatches("match-" + size, data.names(size, 1));
      case "match-long" -> ofMatches("long-" + size, longValues(size, data));
      default ->
          throw new IllegalArgumentException(
              "the workloads are names, words, match and match-long");
    };
  }

  private static Workload ofNames(List<String> names) {
    Map<String, UnaryOperator<String>> queries = new LinkedHashMap<>();
    queries.put("Solr's ~2", text -> "{!cache=false}name:" + text.replace(" ", "\\ ") + "~2");
    addOwn(queries, "name", "radius=2 transpositions=true", "radius=3", "nearest=6");
    return new Workload(
        "names-" + names.size(),
        names,
        false,
        SidecarPostingsFormat.NAME,
        DataSets.misspelled(names, TEXTS, 2),
        queries);
  }

  private static Workload ofMatches(String collection, List<String> values) {
    Map<String, UnaryOperator<String>> queries = new LinkedHashMap<>();
    addOwn(queries, "name", "best=1");
    return new Workload(
        collection,
        values,
        false,
        MatchPostingsFormat.NAME,
        DataSets.misspelled(values, TEXTS, 2),
        queries);
  }

  /** Sentences, each made distinct by a name. */
  private static List<String> longValues(int size, DataSets data) throws IOException {
    List<String> sentences = data.sentences();
    List<String> names = data.names(size, 1);
    return IntStream.range(0, size)
        .mapToObj(i -> names.get(i) + ": " + sentences.get(i % sentences.size()))
        .toList();
  }

  /** A search box: three neighbouring words of a sentence, with one typo among them. */
  private static Workload ofWords(List<String> sentences) {
    List<String> phrases =
        sentences.stream()
            .limit(TEXTS)
            .map(sentence -> List.of(sentence.toLowerCase(Locale.ROOT).split("\\P{L}+")))
            .filter(words -> words.size() > WORDS_IN_A_TEXT)
            .map(words -> String.join(" ", words.subList(1, 1 + WORDS_IN_A_TEXT)))
            .toList();
    String stock = "{!edismax cache=false qf=text}";
    Map<String, UnaryOperator<String>> queries = new LinkedHashMap<>();
    queries.put("edismax, no typos", text -> stock + text);
    queries.put("edismax, ~1 from 4 letters and ~2 from 7", text -> stock + fuzzy(text));
    addOwn(queries, "text", "match=any", "match=all");
    return new Workload(
        "sentences",
        sentences,
        true,
        SidecarPostingsFormat.NAME,
        DataSets.misspelled(phrases, TEXTS, 1),
        queries);
  }

  private static String fuzzy(String text) {
    return Stream.of(text.split(" +"))
        .map(word -> word + (word.length() >= 7 ? "~2" : word.length() >= 4 ? "~1" : ""))
        .collect(Collectors.joining(" "));
  }

  private static void addOwn(
      Map<String, UnaryOperator<String>> queries, String field, String... parameters) {
    for (String each : parameters) {
      queries.put(each, text -> "{!nearmiss cache=false f=" + field + " " + each + "}" + text);
    }
  }
}
