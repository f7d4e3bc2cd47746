package io.nearmiss.benchmarks;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Times several engines on the same queries in one JVM, in alternating rounds. */
public final class SideBySide {
  private static final int ROUNDS = 5;
  private static final long WARM_UP_NANOS = 700_000_000;
  private static final long ROUND_NANOS = 150_000_000;
  private static final int LEAST_QUERIES = 10;

  /** Keeps the compiler from dropping the searches. */
  static volatile long results;

  /** Answers a query. */
  public interface Engine {
    /** Returns any number that depends on the result. */
    long search(String query) throws IOException;
  }

  private SideBySide() {}

  /** Each engine's median time per query, in microseconds. */
  public static double[] micros(List<String> queries, Engine... engines) throws IOException {
    int count = queries.size();
    for (Engine engine : engines) {
      long start = System.nanoTime();
      long done = 0;
      while (System.nanoTime() - start < WARM_UP_NANOS) {
        results = engine.search(queries.get((int) (done++ % queries.size())));
      }
      count = (int) Math.min(count, Math.max(LEAST_QUERIES, done * ROUND_NANOS / WARM_UP_NANOS));
    }
    double[][] times = new double[engines.length][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int e = 0; e < engines.length; e++) {
        long start = System.nanoTime();
        long sum = 0;
        for (String query : queries.subList(0, count)) {
          sum += engines[e].search(query);
        }
        times[e][round] = (System.nanoTime() - start) / 1e3 / count;
        results = sum;
      }
    }
    return Arrays.stream(times).mapToDouble(SideBySide::median).toArray();
  }

  /** The middle value. */
  public static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
