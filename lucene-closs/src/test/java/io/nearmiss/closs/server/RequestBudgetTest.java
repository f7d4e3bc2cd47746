package io.nearmiss.closs.server;

import static io.nearmiss.closs.server.RequestOptionsTest.assertRefused;
import static io.nearmiss.closs.server.RequestOptionsTest.options;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RequestBudgetTest {
  private static final long MEGABYTE = 1 << 20;

  private final HeapPool pool = HeapPool.of(10 * MEGABYTE);
  private final RequestCaps caps = new RequestCaps(options("maxHeapBytes=" + 10 * MEGABYTE));

  @Test
  void aRequestThatCouldNeverFitIsWrongAndOneThatMustWaitIsNot() {
    assertRefused("maxHeapBytes", () -> new RequestBudget(caps, pool).hold(11 * MEGABYTE));
    RequestBudget first = new RequestBudget(caps, pool);
    first.hold(10 * MEGABYTE);
    assertThrows(ServerBusyException.class, () -> new RequestBudget(caps, pool).hold(MEGABYTE));
    new RequestBudget(caps, pool).hold(MEGABYTE - 1);
    first.close();
    new RequestBudget(caps, pool).hold(10 * MEGABYTE);
  }

  @Test
  void onlyTimeSpentSearchingCounts() {
    AtomicLong now = new AtomicLong();
    RequestBudget budget = new RequestBudget(caps, pool, now::get);
    now.addAndGet(TimeUnit.MINUTES.toNanos(5));
    budget.resume();
    now.addAndGet(TimeUnit.SECONDS.toNanos(9));
    budget.checkTime();
    now.incrementAndGet();
    assertRefused("maxMillis of 10000", budget::checkTime);
  }
}
