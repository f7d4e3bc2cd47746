package io.nearmiss.benchmarks.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.http.Throughput;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Queries a second and the 99th percentile of a {@link Workload}, against a SolrCloud node on
 * loopback that has the plugin. The first run makes the collection; repeat it until the figures
 * settle, since Solr's JVM warms up slowly.
 *
 * <pre>SolrBenchmark DATA_DIR PORT SHARDS SECONDS [names|words|match|match-long [SIZE]]</pre>
 */
public final class SolrBenchmark {
  private static final Pattern HITS = Pattern.compile("\"numFound\":(\\d+)");

  private SolrBenchmark() {}

  /** Prints the table. */
  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException {
    if (args.length < 4) {
      throw new IllegalArgumentException(
          "the arguments are DATA_DIR PORT SHARDS SECONDS [WORKLOAD [SIZE]]");
    }
    LocalSolr solr = new LocalSolr(Integer.parseInt(args[1]));
    int shards = Integer.parseInt(args[2]);
    int size = args.length > 5 ? Integer.parseInt(args[5]) : 500_000;
    Workload work =
        Workload.of(args.length > 4 ? args[4] : "names", size, DataSets.fromArguments(args));
    String collection = work.collection() + "-" + shards;
    if (!solr.has(collection)) {
      solr.load(collection, shards, work.values(), work.hasWords(), work.postingsFormat());
    }
    Map<String, UnaryOperator<String>> queries = new LinkedHashMap<>(work.queries());
    // With no edits, but a hit and so a second phase, this shows what HTTP and Solr cost.
    queries.put("lookup by id", text -> "{!term cache=false f=id}" + text.length());
    String select = collection + "/select?expandMacros=false&indent=false&fl=id,name,score&q=";
    new Throughput(
            collection,
            work.texts(),
            HITS,
            query -> solr.http().get(select + URLEncoder.encode(query, UTF_8)))
        .run(queries, Integer.parseInt(args[3]));
  }
}
