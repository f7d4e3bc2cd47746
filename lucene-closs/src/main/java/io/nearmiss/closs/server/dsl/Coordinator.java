package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.HeapPool;
import io.nearmiss.closs.server.NeighborSearch;
import io.nearmiss.closs.server.RecordSearch;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.ShardedLexicon;
import io.nearmiss.closs.server.Shards;
import io.nearmiss.closs.server.TextWordsQuestion;
import io.nearmiss.dindex.suggest.Suggester;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.lucene.util.BytesRef;

/**
 * Finds, on the node that took a request, what no shard can find by itself. Its methods wait for
 * the shards. Thread-safe; close it when the request has been answered.
 */
public final class Coordinator implements Closeable {
  /** The findings if a shard ran out of time. The winners among the rest might be wrong. */
  static final String TIMED_OUT = "timed out";

  /** The sum of the slowest shard's time for each question. */
  private final AtomicLong spentNanos = new AtomicLong();

  /** The rest of the waits for answers, as in a busy node's queues, which no cap counts. */
  private final AtomicLong idleNanos = new AtomicLong();

  private final RequestBudget budget;
  private final boolean allowsExpensiveQueries;

  /** Once the request has timed out or been answered, no more questions are worth asking. */
  private volatile boolean isOver;

  Coordinator(RequestCaps caps, HeapPool breaker, boolean allowsExpensiveQueries) {
    budget = new RequestBudget(caps, breaker, () -> System.nanoTime() - idleNanos.get());
    this.allowsExpensiveQueries = allowsExpensiveQueries;
  }

  /** What the shards need beside a clause that {@link QueryClause#needsFindings}. */
  public Object find(QueryClause clause, Carrier carrier) throws IOException {
    ShardLimits.checkAllowed(allowsExpensiveQueries, clause);
    budget.resume();
    try {
      return switch (clause.search) {
        case NEAREST -> nearest(clause, carrier);
        case WORDS -> words(clause, carrier);
        case RECORDS -> records(clause, carrier);
        case RANGE -> throw new IllegalArgumentException("a range query needs no findings");
      };
    } catch (OutOfTime e) {
      return TIMED_OUT;
    }
  }

  private Object nearest(QueryClause clause, Carrier carrier) throws IOException {
    budget.addClause(clause.text, 1);
    Object question = List.of(Questions.NEAREST, clause.toWire(), count(carrier));
    NeighborSearch search = new NeighborSearch(clause.text, clause.options, budget.caps());
    return new BytesRef(
        search.pickWinners(shards(carrier, bytes -> question, Coordinator::forOneText), budget));
  }

  /** A term has one distance in all shards only if they made the same of the text. */
  private static List<Object> forOneText(List<Object> answers) {
    List<String> texts =
        answers.stream().map(each -> Wire.<String>part(each, 0)).distinct().sorted().toList();
    if (texts.size() > 1) {
      throw new IllegalArgumentException(
          "nearest cannot compare indices that normalise the text differently, as \"%s\" and \"%s\": search them apart"
              .formatted(texts.get(0), texts.get(1)));
    }
    return answers.stream().map(each -> Wire.<Object>part(each, 1)).toList();
  }

  private Object records(QueryClause clause, Carrier carrier) throws IOException {
    RecordSearch search = clause.recordSearch(budget);
    Shards shards = shards(carrier, bytes -> List.of(Questions.ROWS, bytes, search.fields()));
    return new BytesRef(search.pickWinners(shards, budget));
  }

  private Object words(QueryClause clause, Carrier carrier) throws IOException {
    budget.addClause(clause.text, 1);
    var search = new TextWordsQuestion(clause.text, clause.options, Respondent.NO_TEXT);
    Shards shards = shards(carrier, bytes -> List.of(Questions.WORDS, bytes, clause.toWire()));
    return new BytesRef(search.pickWinners(shards, budget));
  }

  /** What the shards need to give a suggestion; see {@link SuggestClause#entries}. */
  public Object suggest(SuggestClause clause, String text, Carrier carrier) throws IOException {
    budget.resume();
    budget.addClause(text, 1);
    String field = clause.field();
    Shards shards = shards(carrier, bytes -> List.of(Questions.TERMS, bytes, field));
    Suggester suggester = new Suggester(new ShardedLexicon(shards, budget), field);
    try {
      List<Object> analysed = ask(carrier, List.of(Questions.TOKENS, field, text));
      try (var tokens = new RecordedTokens(analysed.isEmpty() ? List.of() : analysed.get(0))) {
        return clause.find(text, tokens, suggester, budget);
      }
    } catch (OutOfTime e) {
      return TIMED_OUT;
    }
  }

  private Shards shards(Carrier carrier, Function<BytesRef, Object> asQuestion) {
    return shards(carrier, asQuestion, UnaryOperator.identity());
  }

  private Shards shards(
      Carrier carrier, Function<BytesRef, Object> asQuestion, UnaryOperator<List<Object>> unpack) {
    return new Shards() {
      @Override
      public int count() {
        return Coordinator.count(carrier);
      }

      @Override
      public List<byte[]> ask(byte[] question) throws IOException {
        return unpack
            .apply(Coordinator.this.ask(carrier, asQuestion.apply(new BytesRef(question))))
            .stream()
            .map(Wire::bytes)
            .toList();
      }
    };
  }

  /** Only the paging of terms, which is not asked here, tells two shards from more. */
  private static int count(Carrier carrier) {
    return carrier.isOneShard() ? 1 : 2;
  }

  private List<Object> ask(Carrier carrier, Object question) throws IOException {
    budget.checkTime();
    long start = System.nanoTime();
    Carrier.Reply reply = isOver ? null : carrier.ask(question, spentNanos.get());
    if (reply == null || reply.timedOut()) {
      isOver = true;
      throw new OutOfTime();
    }
    long slowest =
        reply.answers().stream().mapToLong(each -> Wire.<Long>part(each, 0)).max().orElse(0);
    spentNanos.addAndGet(slowest);
    idleNanos.addAndGet(System.nanoTime() - start - slowest);
    budget.checkTime();
    return reply.answers().stream()
        .map(each -> Wire.<Object>part(each, 1))
        .filter(Objects::nonNull)
        .toList();
  }

  /** Gives the request's heap back. */
  @Override
  public void close() {
    isOver = true;
    budget.close();
  }

  private static final class OutOfTime extends IOException {
    private static final long serialVersionUID = 1;
  }
}
