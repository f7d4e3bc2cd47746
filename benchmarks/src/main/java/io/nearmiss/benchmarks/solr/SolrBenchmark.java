package io.nearmiss.benchmarks.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.benchmarks.DataSets;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Queries a second and the 99th percentile of a {@link Workload}, against a SolrCloud node on
 * loopback that has the plugin. The first run makes the collection; repeat it until the figures
 * settle, since Solr's JVM warms up slowly.
 *
 * <pre>SolrBenchmark DATA_DIR PORT SHARDS SECONDS [names|words|match|match-long [SIZE]]</pre>
 */
public final class SolrBenchmark {
  private static final int CLIENTS = 2;
  private static final int ROUNDS = 5;

  private static final int QUERIES_FOR_HITS = 100;
  private static final Pattern HITS = Pattern.compile("\"numFound\":(\\d+)");

  /** A way to search, and what has been measured of it. */
  private static final class Engine {
    final String label;
    final UnaryOperator<String> query;
    final AtomicInteger asked = new AtomicInteger();
    final List<Long> nanos = new ArrayList<>();
    long elapsedNanos;

    Engine(String label, UnaryOperator<String> query) {
      this.label = label;
      this.query = query;
    }
  }

  private final LocalSolr solr;
  private final String collection;
  private final List<String> texts;

  private SolrBenchmark(LocalSolr solr, String collection, List<String> texts) {
    this.solr = solr;
    this.collection = collection;
    this.texts = texts;
  }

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
      solr.load(collection, shards, work.values(), work.hasWords());
    }
    List<Engine> engines = new ArrayList<>();
    work.queries().forEach((label, query) -> engines.add(new Engine(label, query)));
    // With no edits, but a hit and so a second phase, this shows what HTTP and Solr cost.
    engines.add(new Engine("lookup by id", text -> "{!term cache=false f=id}" + text.length()));
    new SolrBenchmark(solr, collection, work.texts()).run(engines, Integer.parseInt(args[3]));
  }

  private void run(List<Engine> engines, int seconds)
      throws IOException, InterruptedException, ExecutionException {
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      for (int round = 0; round < ROUNDS; round++) {
        for (Engine engine : engines) {
          time(engine, seconds * 1_000_000_000L / ROUNDS / engines.size(), clients);
        }
      }
    } finally {
      clients.shutdownNow();
    }
    System.out.println(
        "| " + collection + " | Queries/s | Median ms | 99th percentile ms | Hits |");
    for (Engine engine : engines) {
      print(engine);
    }
  }

  private void time(Engine engine, long nanos, ExecutorService clients)
      throws InterruptedException, ExecutionException {
    long start = System.nanoTime();
    Callable<List<Long>> client =
        () -> {
          List<Long> times = new ArrayList<>();
          for (long before; (before = System.nanoTime()) - start < nanos; ) {
            hits(engine, engine.asked.getAndIncrement());
            times.add(System.nanoTime() - before);
          }
          return times;
        };
    for (Future<List<Long>> times : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
      engine.nanos.addAll(times.get());
    }
    engine.elapsedNanos += System.nanoTime() - start;
  }

  private long hits(Engine engine, int number) throws IOException {
    String query = URLEncoder.encode(engine.query.apply(texts.get(number % texts.size())), UTF_8);
    String reply =
        solr.get(
            collection + "/select?expandMacros=false&indent=false&fl=id,name,score&q=" + query);
    Matcher hits = HITS.matcher(reply);
    if (!hits.find()) {
      throw new IOException("Solr did not answer a search: " + reply);
    }
    return Long.parseLong(hits.group(1));
  }

  private void print(Engine engine) throws IOException {
    double hits = 0;
    for (int i = 0; i < QUERIES_FOR_HITS; i++) {
      hits += hits(engine, i);
    }
    List<Long> sorted = engine.nanos.stream().sorted().toList();
    System.out.printf(
        Locale.ROOT,
        "| %s | %,.0f | %.2f | %.1f | %.2f |%n",
        engine.label,
        sorted.size() * 1e9 / engine.elapsedNanos,
        sorted.get(sorted.size() / 2) / 1e6,
        sorted.get(sorted.size() * 99 / 100) / 1e6,
        hits / QUERIES_FOR_HITS);
  }
}
