package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.HeapPool;
import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.closs.server.RequestOptions.Style;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.apache.lucene.search.IndexSearcher;
import org.jspecify.annotations.Nullable;

/** What the operator allows on one node, and the searches that are held to it. Thread-safe. */
public final class NodeLimits {
  /** By the searcher that the server makes for each search of a shard. */
  private final Map<IndexSearcher, ShardLimits> searches =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Class<? extends RuntimeException> timeoutType;
  private volatile HeapPool breaker = HeapPool.of(HeapPool.defaultBytes());
  private volatile RequestCaps caps = capsOf(RequestCaps.DEFAULT::most);
  private volatile boolean allowsExpensiveQueries = true;

  /**
   * A node with the default settings.
   *
   * @param timeoutType what the server's readers throw at a request's {@code timeout}
   */
  public NodeLimits(Class<? extends RuntimeException> timeoutType) {
    this.timeoutType = timeoutType;
  }

  /** The name of the cluster setting for a cap. */
  public static String settingOf(Cap cap) {
    return "nearmiss." + Style.SNAKE_CASE.spell(cap.setting());
  }

  /**
   * The caps with the given values.
   *
   * @throws IllegalArgumentException if one is out of range
   */
  public static RequestCaps capsOf(Function<Cap, Integer> values) {
    Map<String, List<String>> settings = new HashMap<>();
    for (Cap cap : Cap.values()) {
      settings.put(Style.SNAKE_CASE.spell(cap.setting()), List.of(values.apply(cap).toString()));
    }
    return new RequestCaps(new RequestOptions(settings, Style.SNAKE_CASE));
  }

  /** Puts settings in force for later requests. */
  public void update(RequestCaps caps, boolean allowsExpensiveQueries) {
    this.caps = caps;
    this.allowsExpensiveQueries = allowsExpensiveQueries;
  }

  /** Charges later requests' heap to the server's circuit breaker. */
  public void chargeTo(HeapPool breaker) {
    this.breaker = breaker;
  }

  /** The limits of the search that uses a searcher. A query that is only checked may have none. */
  public ShardLimits of(@Nullable IndexSearcher searcher) {
    return searcher == null ? newLimits() : searches.computeIfAbsent(searcher, s -> newLimits());
  }

  private ShardLimits newLimits() {
    return new ShardLimits(caps, allowsExpensiveQueries, timeoutType);
  }

  /**
   * Tells that the server begins a phase of a search, of which nearmiss may have no part.
   *
   * @param timeOut throws what the server's readers do at a time-out
   * @return what to run when the search ends, or null if there is nothing
   */
  public @Nullable Runnable begin(IndexSearcher searcher, boolean isFetch, Runnable timeOut) {
    ShardLimits limits = searches.get(searcher);
    if (limits == null) {
      return null;
    }
    limits.begin(breaker, isFetch, timeOut);
    return () -> {
      searches.remove(searcher);
      limits.end();
    };
  }

  /** Whether a search must be reported as timed out, though its own work was not. */
  public boolean isLate(IndexSearcher searcher) {
    ShardLimits limits = searches.get(searcher);
    return limits != null && limits.isLate();
  }

  /** The coordinator of a request that this node has just taken. */
  public Coordinator newCoordinator() {
    return new Coordinator(caps, breaker, allowsExpensiveQueries);
  }
}
