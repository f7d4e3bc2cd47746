package io.nearmiss.closs.expand;

import io.nearmiss.closs.internal.typos.Boldness;
import io.nearmiss.closs.internal.typos.Learning;
import io.nearmiss.closs.internal.typos.Rules;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.util.ThreadInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the typo rule of one field, and has the queries that need it learn it, one at a time. A
 * query that runs out of time leaves its work to the next. Thread-safe.
 */
final class FieldLearner {
  /** What a query with a time-out adds to a new rule while an old one serves it. */
  private static final int STEPS_PER_TIMED_QUERY = 16;

  private static final int WAIT_MILLIS = 5;

  /** A rule, and the size of the field that it was learnt from. */
  private record Learnt(Rules rule, long size) {}

  private record UnderWay(Learning learning, long size) {}

  private final Boldness boldness;
  private final ReentrantLock turn = new ReentrantLock();
  private volatile @Nullable Learnt learnt;

  /** Guarded by {@link #turn}. */
  private @Nullable UnderWay underWay;

  FieldLearner(Boldness boldness) {
    this.boldness = boldness;
  }

  /**
   * The rule for a searcher. Only a small part of the index, such as one document, may lack one.
   */
  Optional<Rules> ruleFor(TermSearcher field) throws IOException {
    IndexReader reader = field.reader();
    long size = reader.numDocs() + reader.getSumDocFreq(field.field());
    Learnt known = learnt;
    if (known == null) {
      awaitTurn(field.deadline());
    } else if (!hasDoubled(known.size, size) || !turn.tryLock()) {
      return Optional.of(known.rule);
    }
    try {
      known = learnt;
      if (known == null || hasDoubled(known.size, size)) {
        boolean inPart = known != null && field.deadline().isTimed();
        learn(field, size, inPart ? STEPS_PER_TIMED_QUERY : Integer.MAX_VALUE);
      }
      return Optional.ofNullable(learnt).map(Learnt::rule);
    } finally {
      turn.unlock();
    }
  }

  private void learn(TermSearcher field, long size, int mostSteps) throws IOException {
    UnderWay work = underWay;
    if (work == null || work.learning.hasFailed() || hasDoubled(work.size, size)) {
      work = new UnderWay(new Learning(), size);
      underWay = work;
    } else if (hasDoubled(size, work.size)) {
      // The terms of so small a reader, such as a highlighter's, would pass for the field's rest.
      return;
    }
    Optional<Rules> rule = work.learning.advance(field, mostSteps);
    if (rule.isPresent()) {
      learnt = new Learnt(rule.get().with(boldness), work.size);
      underWay = null;
    }
  }

  /** Learning again only at each doubling keeps its total cost within twice the last time's. */
  private static boolean hasDoubled(long before, long now) {
    return now > 2 * before;
  }

  /** A time-out cannot say how much time is left, so it is asked again and again. */
  private void awaitTurn(Deadline deadline) throws IOException {
    try {
      while (!turn.tryLock(WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
        deadline.check();
      }
    } catch (InterruptedException e) {
      throw new ThreadInterruptedException(e);
    }
  }
}
