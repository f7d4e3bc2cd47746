package io.nearmiss.benchmarks.dsl;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.http.Throughput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Times each of the plugin's queries beside the server's own, on 500,000 names with one or two
 * random edits. The first run makes the index; repeat it until the server's JVM is warm.
 *
 * <pre>DslBenchmark DATA_DIR PORT SECONDS [REGEX_OF_ROWS]</pre>
 */
public final class DslBenchmark {
  private static final Pattern HITS = Pattern.compile("\"total\":\\{\"value\":(\\d+)");

  private DslBenchmark() {}

  /** Prints the table. */
  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException {
    if (args.length < 3) {
      throw new IllegalArgumentException("the arguments are DATA_DIR PORT SECONDS [REGEX_OF_ROWS]");
    }
    List<String> names = DataSets.fromArguments(args).names(500_000, 1);
    LocalIndex index = LocalIndex.of(Integer.parseInt(args[1]), "names", names);
    Map<String, String> requests = new LinkedHashMap<>();
    requests.put("term", "'query':{'term':{'name':%s}}");
    requests.put("fuzzy", "'query':{'fuzzy':{'name':{'value':%s,'fuzziness':2}}}");
    requests.put("radius 2", "'query':{'nearmiss':{'name':{'value':%s,'transpositions':true}}}");
    requests.put(
        "radius 2, no side-car",
        "'query':{'nearmiss':{'name.plain':{'value':%s,'transpositions':true}}}");
    requests.put("radius 3", "'query':{'nearmiss':{'name':{'value':%s,'radius':3}}}");
    requests.put("nearest 6", "'query':{'nearmiss':{'name':{'value':%s,'nearest':6}}}");
    requests.put(
        "match, fuzziness AUTO", "'query':{'match':{'text':{'query':%s,'fuzziness':'AUTO'}}}");
    requests.put("nearmiss_text", "'query':{'nearmiss_text':{'query':%s,'fields':'text'}}");
    requests.put(
        "match_bool_prefix, fuzziness AUTO",
        "'query':{'match_bool_prefix':{'text':{'query':%s,'fuzziness':'AUTO'}}}");
    requests.put(
        "nearmiss_text, as_you_type",
        "'query':{'nearmiss_text':{'query':%s,'fields':'text','as_you_type':true}}");
    requests.put("nearmiss_match", "'query':{'nearmiss_match':{'values':{'name':%s}}}");
    requests.put("term suggester", "'suggest':{'s':{'text':%s,'term':{'field':'text'}}}");
    requests.put("nearmiss suggester", "'suggest':{'s':{'text':%s,'nearmiss':{'field':'text'}}}");
    requests.put("phrase suggester", "'suggest':{'s':{'text':%s,'phrase':{'field':'text'}}}");
    requests.put(
        "did_you_mean",
        "'suggest':{'s':{'text':%s,'nearmiss':{'field':'text','did_you_mean':true}}}");
    requests.keySet().removeIf(label -> args.length > 3 && !label.matches(args[3]));
    Map<String, UnaryOperator<String>> queries = new LinkedHashMap<>();
    requests.forEach(
        (label, body) -> queries.put(label, text -> LocalIndex.json("{" + body + "}", text)));
    new Throughput(
            index.name(),
            DataSets.misspelled(names, 20_000, 2),
            HITS,
            body -> index.server().post("names/_search?request_cache=false", LocalIndex.JSON, body))
        .run(queries, Integer.parseInt(args[2]));
  }
}
