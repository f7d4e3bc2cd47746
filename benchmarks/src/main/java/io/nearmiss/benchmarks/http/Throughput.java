package io.nearmiss.benchmarks.http;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Queries a second and latencies of two clients, for several ways to search in turn. */
public final class Throughput {
  private static final int CLIENTS = 2;
  private static final int ROUNDS = 5;

  private static final int QUERIES_FOR_HITS = 100;

  /** Sends a query, and returns the body of the reply. */
  public interface Search {
    /** The reply to a query. */
    String apply(String query) throws IOException;
  }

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

  private final String collection;
  private final List<String> texts;
  private final Pattern hitsInReply;
  private final Search search;

  /**
   * A measurement.
   *
   * @param texts what users type
   * @param hitsInReply has the number of hits as its first group
   */
  public Throughput(String collection, List<String> texts, Pattern hitsInReply, Search search) {
    this.collection = collection;
    this.texts = texts;
    this.hitsInReply = hitsInReply;
    this.search = search;
  }

  /** Times each way to search, given by its label as the query for a text, and prints a table. */
  public void run(Map<String, UnaryOperator<String>> queries, int seconds)
      throws IOException, InterruptedException, ExecutionException {
    List<Engine> engines = new ArrayList<>();
    queries.forEach((label, query) -> engines.add(new Engine(label, query)));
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
    String reply = search.apply(engine.query.apply(texts.get(number % texts.size())));
    Matcher hits = hitsInReply.matcher(reply);
    if (!hits.find()) {
      throw new IOException("the server did not answer a search: " + reply);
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
