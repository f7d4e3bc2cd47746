package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.HeapPool;
import org.elasticsearch.common.breaker.CircuitBreaker;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.indices.breaker.BreakerSettings;

/** The heap of all requests on a node, as the circuit breaker {@code nearmiss}. */
record BreakerPool(CircuitBreaker breaker) implements HeapPool {
  private static final String NAME = "nearmiss";

  static BreakerSettings settings(Settings node) {
    BreakerSettings defaults =
        new BreakerSettings(
            NAME,
            HeapPool.defaultBytes(),
            1,
            CircuitBreaker.Type.MEMORY,
            CircuitBreaker.Durability.TRANSIENT);
    return BreakerSettings.updateFromSettings(defaults, node);
  }

  @Override
  public void reserve(long bytes) {
    breaker.addEstimateBytesAndMaybeBreak(bytes, NAME);
  }

  @Override
  public void release(long bytes) {
    breaker.addWithoutBreaking(-bytes);
  }
}
