package io.nearmiss.benchmarks.http;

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
import java.util.function.LongFunction;
import java.util.function.Supplier;

/**
 * Eight clients send costly requests, while a ninth sends an ordinary search twice a second. It
 * fails unless the node answers or refuses every request, and then still answers an ordinary one.
 */
public final class Siege {
  private static final int CLIENTS = 8;
  private static final int PAUSE_MILLIS = 500;
  private static final int NO_REPLY = 0;
  private static final Set<Integer> ANSWERED_OR_REFUSED = Set.of(200, 400, 429);
  private static final String ORDINARY = "an ordinary search meanwhile";

  private record Outcome(String kind, int status, long nanos) {}

  /** A POST to a path below the collection's. */
  public record Request(String handler, String type, String body) {}

  /** Makes one client's requests. */
  public interface Requests {
    /** Each kind of costly request, by its description. */
    Map<String, Supplier<Request>> kinds();

    /** What an ordinary user sends meanwhile. */
    Request ordinary();
  }

  private final LoopbackServer server;
  private final String collection;
  private final LongFunction<Requests> source;
  private final List<Outcome> outcomes = Collections.synchronizedList(new ArrayList<>());

  /** A siege with the requests that a source makes from a seed. */
  public Siege(LoopbackServer server, String collection, LongFunction<Requests> source) {
    this.server = server;
    this.collection = collection;
    this.source = source;
  }

  /** Sends the kinds that match a regular expression, and prints the statuses of each. */
  public void run(int seconds, String only) throws InterruptedException, ExecutionException {
    keepSending(seconds, only);
    int afterwards = send(ORDINARY, source.apply(-1).ordinary());
    print();
    if (afterwards != 200
        || !outcomes.stream().allMatch(each -> ANSWERED_OR_REFUSED.contains(each.status))) {
      throw new IllegalStateException("the node failed; status 0 stands for no reply");
    }
  }

  private void keepSending(int seconds, String only)
      throws InterruptedException, ExecutionException {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    AtomicInteger turn = new AtomicInteger();
    List<Callable<Void>> clients = new ArrayList<>();
    for (int client = 0; client < CLIENTS; client++) {
      var kinds = new ArrayList<>(source.apply(end + client).kinds().entrySet());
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
          for (var requests = source.apply(end); System.nanoTime() - end < 0; ) {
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
      status =
          server.statusOf(collection + "/" + request.handler(), request.type(), request.body());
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
    byKind.forEach(Siege::print);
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
