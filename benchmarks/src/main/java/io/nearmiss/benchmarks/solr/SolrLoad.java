package io.nearmiss.benchmarks.solr;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.solr.CostlyRequests.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Eight clients send {@link CostlyRequests} to a SolrCloud node on loopback that has the plugin,
 * while a ninth sends an ordinary search twice a second. The first run makes a collection of the
 * sentences. The program fails unless the node answers or refuses every request, and then still
 * answers an ordinary one.
 *
 * <pre>SolrLoad DATA_DIR PORT SHARDS SECONDS [REGEX_OF_KINDS]</pre>
 */
public final class SolrLoad {
  private static final int CLIENTS = 8;
  private static final int PAUSE_MILLIS = 500;
  private static final int NO_REPLY = 0;
  private static final Set<Integer> ANSWERED_OR_REFUSED = Set.of(200, 400, 429);
  private static final String ORDINARY = "an ordinary search meanwhile";

  private record Outcome(String kind, int status, long nanos) {}

  private final LocalSolr solr;
  private final String collection;
  private final List<Outcome> outcomes = Collections.synchronizedList(new ArrayList<>());

  private SolrLoad(LocalSolr solr, String collection) {
    this.solr = solr;
    this.collection = collection;
  }

  /** Prints the statuses of each kind of request. */
  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException {
    if (args.length < 4) {
      throw new IllegalArgumentException("the arguments are DATA_DIR PORT SHARDS SECONDS [REGEX]");
    }
    List<String> sentences = DataSets.fromArguments(args).sentences();
    LocalSolr solr = new LocalSolr(Integer.parseInt(args[1]));
    String collection = "sentences-" + args[2];
    if (!solr.has(collection)) {
      solr.load(collection, Integer.parseInt(args[2]), sentences, true);
    }
    SolrLoad load = new SolrLoad(solr, collection);
    load.run(sentences, Integer.parseInt(args[3]), args.length > 4 ? args[4] : ".*");
    int afterwards = load.send(ORDINARY, new CostlyRequests(sentences, -1).ordinary());
    load.print();
    if (afterwards != 200
        || !load.outcomes.stream().allMatch(each -> ANSWERED_OR_REFUSED.contains(each.status))) {
      throw new IllegalStateException("the node failed; status 0 stands for no reply");
    }
  }

  private void run(List<String> sentences, int seconds, String only)
      throws InterruptedException, ExecutionException {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    AtomicInteger turn = new AtomicInteger();
    List<Callable<Void>> clients = new ArrayList<>();
    for (int client = 0; client < CLIENTS; client++) {
      var kinds = new ArrayList<>(new CostlyRequests(sentences, end + client).kinds().entrySet());
      kinds.removeIf(kind -> !kind.getKey().matches(only));
      clients.add(
          () -> {
            while (System.nanoTime() - end < 0) {
              var kind = kinds.get(turn.getAndIncrement() % kinds.size());
              send(kind.getKey(), kind.getValue().get());
            }
            return null;
          });
    }
    clients.add(
        () -> {
          for (var requests = new CostlyRequests(sentences, end); System.nanoTime() - end < 0; ) {
            send(ORDINARY, requests.ordinary());
            Thread.sleep(PAUSE_MILLIS);
          }
          return null;
        });
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Void> client : threads.invokeAll(clients)) {
        client.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private int send(String kind, Request request) {
    long start = System.nanoTime();
    int status;
    try {
      status = solr.statusOf(collection + "/" + request.handler(), request.type(), request.body());
    } catch (IOException e) {
      status = NO_REPLY;
    }
    outcomes.add(new Outcome(kind, status, System.nanoTime() - start));
    return status;
  }

  private void print() {
    Map<String, List<Outcome>> byKind = new TreeMap<>();
    outcomes.forEach(each -> byKind.computeIfAbsent(each.kind, k -> new ArrayList<>()).add(each));
    System.out.println("| Request | Counts by status | Median s | Slowest s |");
    byKind.forEach(SolrLoad::print);
    print(
        "all costly requests",
        outcomes.stream().filter(each -> !each.kind.equals(ORDINARY)).toList());
  }

  private static void print(String kind, List<Outcome> outcomes) {
    Map<Integer, Integer> counts = new TreeMap<>();
    outcomes.forEach(each -> counts.merge(each.status, 1, Integer::sum));
    long[] nanos = outcomes.stream().mapToLong(Outcome::nanos).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %.2f | %.1f |%n",
        kind,
        counts,
        nanos[nanos.length / 2] / 1e9,
        nanos[nanos.length - 1] / 1e9);
  }
}
