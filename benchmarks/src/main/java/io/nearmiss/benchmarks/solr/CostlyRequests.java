package io.nearmiss.benchmarks.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.benchmarks.http.RandomTexts;
import io.nearmiss.benchmarks.http.Siege;
import io.nearmiss.benchmarks.http.Siege.Request;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/** The costliest requests that we know within the plugin's default caps, each made anew. */
final class CostlyRequests implements Siege.Requests {
  private static final int LONGEST_TEXT = 4096;
  private static final int MOST_CLAUSES = 128;
  private static final String FORM = "application/x-www-form-urlencoded";
  private static final String UNEVEN_COSTS = "substitute 3\ninsert 1\ndelete 1\npair a e 1";

  private final RandomTexts texts;
  private final Random random;

  CostlyRequests(List<String> sentences, long seed) {
    random = new Random(seed);
    texts = new RandomTexts(sentences, random);
  }

  @Override
  public Map<String, Supplier<Request>> kinds() {
    Map<String, Supplier<Request>> kinds = new LinkedHashMap<>();
    addTextQueries(kinds);
    addTermQueries(kinds);
    addHandlers(kinds);
    return kinds;
  }

  private void addTextQueries(Map<String, Supplier<Request>> kinds) {
    String loose = "f=text typos=3 asYouType=true match=";
    for (String match : List.of("any", "most", "all", "phrase")) {
      kinds.put(
          match + ": one short word, repeated",
          () -> select(query(loose + match, (texts.letters(2) + " ").repeat(LONGEST_TEXT / 3))));
      kinds.put(
          match + ": distinct short words",
          () -> select(query(loose + match, texts.words(3, random.nextInt(8, LONGEST_TEXT)))));
      kinds.put(
          match + ": prose",
          () -> select(query("f=text match=" + match, texts.prose(LONGEST_TEXT))));
    }
    kinds.put(
        "128 unfinished phrases",
        () ->
            many(
                () ->
                    query(
                        "f=text typos=0 asYouType=true match=phrase",
                        texts.letters(2) + " " + texts.letters(1))));
    kinds.put(
        "an unfinished phrase of any word",
        () -> select(query(loose + "phrase", "a " + texts.letters(2))));
    kinds.put("128 text queries", () -> many(() -> query(loose + "any", texts.words(4, 10))));
    kinds.put(
        "whole values as you type",
        () -> select(query(loose.replace("text", "name") + "all", texts.letters(3))));
    kinds.put(
        "1,000 hits highlighted",
        () -> select(query(loose + "any", texts.prose(60)), "hl", "true", "rows", "1000"));
    kinds.put(
        "1,000 hits explained",
        () -> select(query(loose + "any", texts.prose(60)), "debug", "true", "rows", "1000"));
    kinds.put(
        "long filters for the cache",
        () -> select("*:*", "fq", query("f=text match=all typos=0", texts.prose(LONGEST_TEXT))));
  }

  private void addTermQueries(Map<String, Supplier<Request>> kinds) {
    kinds.put(
        "radius 1,000 with costs",
        () -> select(query("f=name radius=1000 costs=$c", texts.prose(600)), "c", UNEVEN_COSTS));
    kinds.put(
        "radius over words",
        () -> select(query("f=name radius=1000 words=true", texts.prose(2000))));
    kinds.put("128 ranges", () -> many(() -> query("f=name radius=1000", texts.letters(3))));
    kinds.put("nearest 1,000", () -> select(query("f=name nearest=1000", texts.prose(300))));
    kinds.put("best 100", () -> select(query("f=name best=100", texts.prose(LONGEST_TEXT))));
    kinds.put(
        "best 100 of records",
        () -> select(query("f=name,id best=100", texts.prose(LONGEST_TEXT))));
    kinds.put("128 best 100", () -> many(() -> query("f=name best=100", texts.prose(100))));
    kinds.put(
        "128 nearest 1,000", () -> many(() -> query("f=text nearest=1000", texts.letters(3))));
    kinds.put(
        "1,000 range hits explained",
        () ->
            select(query("f=name radius=200", texts.prose(100)), "debug", "true", "rows", "1000"));
  }

  private void addHandlers(Map<String, Supplier<Request>> kinds) {
    kinds.put(
        "all values as neighbours",
        () -> terms("f", "name", "radius", "1000", "q", texts.letters(2)));
    kinds.put(
        "most neighbours that pass",
        () -> terms("f", "name", "radius", "40", "q", texts.letters(2)));
    kinds.put("ties for nearest", () -> terms("f", "text", "nearest", "1000", "q", "#".repeat(40)));
    kinds.put(
        "a page of 100,000 values", () -> terms("action", "terms", "f", "name", "rows", "100000"));
    kinds.put(
        "1,000 suggestions",
        () -> terms("action", "suggest", "f", "text", "rows", "1000", "q", texts.letters(4)));
    for (int length : new int[] {4, 63}) {
      kinds.put(
          "didYouMean, words of " + length,
          () -> terms("action", "didYouMean", "f", "text", "q", texts.words(length, LONGEST_TEXT)));
    }
    for (int megabytes : new int[] {4, 31}) {
      kinds.put("a cluster file of " + megabytes + " MB", () -> clusterFile(megabytes << 20));
    }
  }

  @Override
  public Request ordinary() {
    return select(query("f=text match=any", texts.prose(20)));
  }

  private static String query(String options, String text) {
    return "{!nearmiss " + options + "}" + text;
  }

  private static Request select(String query, String... more) {
    return new Request(
        "select", FORM, form("q", query, "expandMacros", "false") + "&" + form(more));
  }

  private Request many(Supplier<String> clause) {
    StringBuilder query = new StringBuilder("{!bool");
    List<String> clauses = new ArrayList<>();
    for (int i = 0; i < MOST_CLAUSES; i++) {
      query.append(" should=$c").append(i);
      clauses.addAll(List.of("c" + i, clause.get()));
    }
    return select(query + "}", clauses.toArray(String[]::new));
  }

  private static Request terms(String... parameters) {
    return new Request("nearmiss", FORM, form(parameters));
  }

  private static Request clusterFile(int bytes) {
    StringBuilder file = new StringBuilder("nearmiss clusters 1\n");
    for (int row = 0; file.length() < bytes; row++) {
      String word = Integer.toString(row, Character.MAX_RADIX);
      file.append("cluster\t" + word + "\t2\nvariant\t" + word + "_\t1\t1\ttypo\n");
    }
    return new Request("nearmiss-clusters?f=text", "text/plain", file.toString());
  }

  private static String form(String... namesAndValues) {
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      pairs.add(namesAndValues[i] + "=" + URLEncoder.encode(namesAndValues[i + 1], UTF_8));
    }
    return String.join("&", pairs);
  }
}
