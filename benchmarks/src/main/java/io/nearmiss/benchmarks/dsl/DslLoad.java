package io.nearmiss.benchmarks.dsl;

import static io.nearmiss.benchmarks.dsl.LocalIndex.json;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.http.RandomTexts;
import io.nearmiss.benchmarks.http.Siege;
import io.nearmiss.benchmarks.http.Siege.Request;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A {@link Siege} with the costliest requests that we know within the plugin's default caps. The
 * first run makes an index of the sentences.
 *
 * <pre>DslLoad DATA_DIR PORT SECONDS [REGEX_OF_KINDS]</pre>
 */
public final class DslLoad implements Siege.Requests {
  private static final int LONGEST_TEXT = 4096;
  private static final int MOST_CLAUSES = 128;
  private static final String LOOSE = "'typos':3,'as_you_type':true,'match':";

  private final RandomTexts texts;

  private DslLoad(RandomTexts texts) {
    this.texts = texts;
  }

  /** Prints the statuses of each kind of request. */
  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException {
    if (args.length < 3) {
      throw new IllegalArgumentException("the arguments are DATA_DIR PORT SECONDS [REGEX]");
    }
    List<String> sentences = DataSets.fromArguments(args).sentences();
    LocalIndex index = LocalIndex.of(Integer.parseInt(args[1]), "sentences", sentences);
    new Siege(
            index.server(),
            index.name(),
            seed -> new DslLoad(new RandomTexts(sentences, new Random(seed))))
        .run(Integer.parseInt(args[2]), args.length > 3 ? args[3] : ".*");
    String breakers =
        index.server().get("_nodes/stats/breaker?filter_path=**.nearmiss.estimated_size_in_bytes");
    if (!breakers.contains("\"estimated_size_in_bytes\":0}")) {
      throw new IllegalStateException("heap is still charged to the breaker: " + breakers);
    }
  }

  @Override
  public Map<String, Supplier<Request>> kinds() {
    Map<String, Supplier<Request>> kinds = new LinkedHashMap<>();
    for (String match : List.of("'any'", "'most'", "'all'", "'phrase'")) {
      kinds.put(
          match + ": short words",
          () ->
              search(
                  near(
                      "text",
                      LOOSE + match,
                      texts.words(3, texts.random().nextInt(8, LONGEST_TEXT))),
                  ""));
      kinds.put(
          match + ": prose",
          () -> search(near("text", "'match':" + match, texts.prose(LONGEST_TEXT)), ""));
    }
    kinds.put(
        "128 text queries", () -> many(() -> near("text", LOOSE + "'any'", texts.words(4, 10))));
    kinds.put(
        "128 unfinished phrases",
        () ->
            many(
                () ->
                    near(
                        "text",
                        "'typos':0,'as_you_type':true,'match':'phrase'",
                        texts.letters(2) + " " + texts.letters(1))));
    kinds.put(
        "1,000 hits highlighted",
        () ->
            search(
                near("text", LOOSE + "'any'", texts.prose(60)),
                ",'size':1000,'highlight':{'fields':{'text':{}}}"));
    kinds.put(
        "1,000 range hits explained",
        () ->
            search(near("name", "'radius':200", texts.prose(100)), ",'size':1000,'explain':true"));
    kinds.put(
        "radius 1,000 with costs",
        () ->
            search(
                near("name", "'radius':1000,'costs':'substitute 3\\npair a e 1'", texts.prose(600)),
                ""));
    kinds.put("128 ranges", () -> many(() -> near("name", "'radius':1000", texts.letters(3))));
    kinds.put("nearest 1,000", () -> search(near("name", "'nearest':1000", texts.prose(300)), ""));
    kinds.put(
        "128 nearest 1,000", () -> many(() -> near("text", "'nearest':1000", texts.letters(3))));
    kinds.put("best 100", () -> search(near("name", "'best':100", texts.prose(LONGEST_TEXT)), ""));
    kinds.put("128 best 100", () -> many(() -> near("name", "'best':100", texts.prose(100))));
    kinds.put("1,000 suggestions for 100 words", () -> suggest("'size':1000", texts.words(4, 500)));
    kinds.put("did_you_mean", () -> suggest("'did_you_mean':true", texts.words(4, LONGEST_TEXT)));
    return kinds;
  }

  @Override
  public Request ordinary() {
    return search(near("text", "'match':'any'", texts.prose(20)), "");
  }

  private static String near(String field, String options, String text) {
    return json("{'nearmiss':{'" + field + "':{'value':%s," + options + "}}}", text);
  }

  private static Request search(String query, String more) {
    return new Request("_search", LocalIndex.JSON, "{\"query\":" + query + json(more) + "}");
  }

  private static Request many(Supplier<String> clause) {
    String clauses = Stream.generate(clause).limit(MOST_CLAUSES).collect(Collectors.joining(","));
    return search("{\"bool\":{\"should\":[" + clauses + "]}}", "");
  }

  private static Request suggest(String options, String text) {
    String body = "{'suggest':{'s':{'text':%s,'nearmiss':{'field':'text'," + options + "}}}}";
    return new Request("_search", LocalIndex.JSON, json(body, text));
  }
}
