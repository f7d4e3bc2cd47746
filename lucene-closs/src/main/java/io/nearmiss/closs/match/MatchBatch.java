package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.ReferenceRows;
import io.nearmiss.closs.internal.candidates.RowSearch;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.match.MatchOutcome.MatchedDocument;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Matches every row of a table against a {@link MatchSearcher}'s, on all cores. By default a row
 * gets its best match if that is {@link ScoredMatch#LIKELY}. Immutable.
 *
 * <pre>{@code
 * List<MatchOutcome> outcomes = new MatchBatch(searcher).withOneToOne().match(rows);
 * }</pre>
 *
 * <p>What the side-car cache has no room for is built on the heap for the run all the same, since a
 * scan for each row would take far longer.
 */
public final class MatchBatch {
  /** Rows are read, matched and passed on so many at a time. */
  private static final int CHUNK_ROWS = 4096;

  /** A worker takes so many rows at a time, which share the buffers of a {@link RowSearch}. */
  private static final int JOB_ROWS = 16;

  /** Which of a row's matches are accepted. A precision of 0 leaves it to the confidence. */
  private record Acceptance(int k, float minConfidence, float precision, boolean oneToOne) {
    Acceptance {
      if (k > 1 && (oneToOne || precision > 0)) {
        throw new IllegalArgumentException(
            "a one-to-one match or a wanted precision gives each row one match, not the best " + k);
      }
    }
  }

  private final MatchSearcher right;
  private final Acceptance acceptance;
  private final boolean explains;
  private final int threads;
  private final Executor executor;

  /** A batch that finds its matches with this searcher. */
  public MatchBatch(MatchSearcher right) {
    this(
        right,
        new Acceptance(1, ScoredMatch.LIKELY, 0, false),
        false,
        Runtime.getRuntime().availableProcessors(),
        Workers.NEW_THREADS);
  }

  private MatchBatch(
      MatchSearcher right,
      Acceptance acceptance,
      boolean explains,
      int threads,
      Executor executor) {
    this.right = right;
    this.acceptance = acceptance;
    this.explains = explains;
    this.threads = threads;
    this.executor = executor;
  }

  private MatchBatch accepting(int k, float minConfidence, float precision, boolean oneToOne) {
    return new MatchBatch(
        right, new Acceptance(k, minConfidence, precision, oneToOne), explains, threads, executor);
  }

  /**
   * Up to k matches for a row. A row's confidences add up to less than 1, so this needs a lower
   * {@link #withMinConfidence} too.
   */
  public MatchBatch withBest(int k) {
    return accepting(
        MatchRanking.checkK(k),
        acceptance.minConfidence,
        acceptance.precision,
        acceptance.oneToOne);
  }

  /** Accepts matches from this confidence, from 0 to 1, in place of any wanted precision. */
  public MatchBatch withMinConfidence(float confidence) {
    MatchRanking.checkShare("confidence", confidence);
    return accepting(acceptance.k, confidence, 0, acceptance.oneToOne);
  }

  /**
   * Accepts as many matches as it can, the most confident first, while the share of them that is
   * expected to be right stays at least this, from 0 to 1. None below {@link ScoredMatch#LIKELY} is
   * accepted, however many sure ones would make up for it. It replaces any least confidence.
   */
  public MatchBatch withPrecision(float precision) {
    MatchRanking.checkShare("precision", precision);
    return accepting(acceptance.k, ScoredMatch.LIKELY, precision, acceptance.oneToOne);
  }

  /**
   * Gives each document to at most one row, the one that is most like it. The others go on to their
   * next best matches, unless the one that they lost was likely. This helps only if no two rows
   * stand for the same thing.
   */
  public MatchBatch withOneToOne() {
    return accepting(acceptance.k, acceptance.minConfidence, acceptance.precision, true);
  }

  /** Fills in each match's explanation, which takes time and heap. */
  public MatchBatch withExplanations() {
    return new MatchBatch(right, acceptance, true, threads, executor);
  }

  /** The same batch on this many threads, the caller's included, with the same result. */
  public MatchBatch withThreads(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("a match needs 1 thread or more, not " + threads);
    }
    return new MatchBatch(right, acceptance, explains, threads, executor);
  }

  /** The same batch on the caller's executor, which it never shuts down, and the calling thread. */
  public MatchBatch withExecutor(Executor executor) {
    return new MatchBatch(right, acceptance, explains, threads, Objects.requireNonNull(executor));
  }

  /** The outcome of each row, which has a value for each of {@link MatchFields#names}. */
  public List<MatchOutcome> match(List<? extends List<String>> rows) throws IOException {
    List<MatchOutcome> outcomes = new ArrayList<>();
    var each = rows.iterator();
    forEach(
        () -> each.hasNext() ? Objects.requireNonNull(each.next(), "a row is null") : null,
        (List<String> row) -> row,
        (row, outcome) -> outcomes.add(outcome),
        done -> {});
    return outcomes;
  }

  /**
   * Passes on each row with its outcome, in order. All callbacks but {@code values} run on the
   * calling thread, and an interrupt ends the run. Rows are streamed, except that a one-to-one
   * match and a wanted precision hold them all until the last is matched.
   *
   * @param rows gives the next row, or null after the last
   * @param progress is told now and then how many rows have been matched
   */
  public <T> void forEach(
      IOSupplier<@Nullable T> rows,
      Function<T, List<String>> values,
      BiConsumer<T, MatchOutcome> consumer,
      LongConsumer progress)
      throws IOException {
    try (ReferenceRows reference = right.rows(true)) {
      matchAgainst(reference, rows, values, consumer, progress);
    }
  }

  private <T> void matchAgainst(
      ReferenceRows reference,
      IOSupplier<@Nullable T> rows,
      Function<T, List<String>> values,
      BiConsumer<T, MatchOutcome> consumer,
      LongConsumer progress)
      throws IOException {
    int most = Math.min(threads, Runtime.getRuntime().availableProcessors() * 4);
    Workers workers = new Workers(executor, most, (stage, done, total) -> {});
    boolean holds = acceptance.oneToOne || acceptance.precision > 0;
    Chunk<T> waiting = new Chunk<>();
    long done = 0;
    for (boolean more = true; more; ) {
      Chunk<T> chunk = holds ? waiting : new Chunk<>();
      Chunk<T> earlier = holds ? new Chunk<>() : waiting;
      int first = chunk.rows.size();
      more = chunk.read(rows, CHUNK_ROWS / acceptance.k);
      workers.forEachJob(
          (chunk.rows.size() - first + JOB_ROWS - 1) / JOB_ROWS,
          (worker, job) -> find(chunk, first + job * JOB_ROWS, values, reference),
          () -> passOn(earlier, values, consumer, reference));
      done += chunk.rows.size() - first;
      progress.accept(done);
      waiting = chunk;
    }
    passOn(waiting, values, consumer, reference);
  }

  /** Some rows, and the best matches of each. */
  private static final class Chunk<T> {
    final List<T> rows = new ArrayList<>();
    final List<List<ScoredMatch>> found = new ArrayList<>();

    /** Adds so many rows, each with no match yet, and says whether there may be more. */
    boolean read(IOSupplier<@Nullable T> source, int count) throws IOException {
      for (int i = 0; i < count; i++) {
        T row = source.get();
        if (row == null) {
          return false;
        }
        rows.add(row);
        found.add(List.of());
      }
      return true;
    }
  }

  private <T> void find(
      Chunk<T> chunk, int from, Function<T, List<String>> values, ReferenceRows reference)
      throws IOException {
    // An interrupt may end the run, and close the rows, while a worker is still busy.
    if (reference.tryReopen()) {
      try (reference) {
        RowSearch search = right.search(reference);
        for (int i = from; i < Math.min(from + JOB_ROWS, chunk.rows.size()); i++) {
          chunk.found.set(i, best(values.apply(chunk.rows.get(i)), search));
        }
      }
    }
  }

  private <T> void passOn(
      Chunk<T> chunk,
      Function<T, List<String>> values,
      BiConsumer<T, MatchOutcome> consumer,
      ReferenceRows reference)
      throws IOException {
    List<MatchOutcome> outcomes =
        decide(chunk.found, i -> values.apply(chunk.rows.get(i)), right.search(reference));
    for (int i = 0; i < outcomes.size(); i++) {
      consumer.accept(chunk.rows.get(i), outcomes.get(i));
    }
  }

  private List<ScoredMatch> best(List<String> values, RowSearch search) throws IOException {
    int k = acceptance.oneToOne ? OneToOne.CHOICES : acceptance.k;
    return List.copyOf(new MatchRanking(right.fields(), values, k).best(search, explains));
  }

  private List<MatchOutcome> decide(
      List<List<ScoredMatch>> found, IntFunction<List<String>> values, RowSearch search)
      throws IOException {
    float threshold =
        acceptance.precision > 0
            ? thresholdFor(acceptance.precision, found)
            : acceptance.minConfidence;
    if (acceptance.oneToOne) {
      return new OneToOne(found, values, search).assign(threshold);
    }
    List<MatchOutcome> outcomes = new ArrayList<>();
    for (List<ScoredMatch> matches : found) {
      outcomes.add(outcome(matches, threshold, search));
    }
    return outcomes;
  }

  private static MatchOutcome outcome(List<ScoredMatch> matches, float threshold, RowSearch search)
      throws IOException {
    List<MatchedDocument> accepted = new ArrayList<>();
    for (ScoredMatch match : matches) {
      if (match.confidence() >= threshold) {
        int[] documents = search.documents(match.values(), 2);
        if (documents.length > 0) {
          accepted.add(new MatchedDocument(documents[0], documents.length > 1, match));
        }
      }
    }
    boolean doubtful =
        accepted.isEmpty()
            && !matches.isEmpty()
            && matches.get(0).confidence() >= MatchOutcome.DOUBTFUL;
    return new MatchOutcome(accepted, doubtful);
  }

  /**
   * The lowest threshold from which the best matches' mean confidence is at least the precision.
   * Confidences are probabilities, so their mean is the share that is expected to be right.
   */
  private static float thresholdFor(float precision, List<List<ScoredMatch>> found) {
    double[] rising =
        found.stream()
            .filter(matches -> !matches.isEmpty())
            .mapToDouble(matches -> matches.get(0).confidence())
            .toArray();
    Arrays.sort(rising);
    float threshold = Float.POSITIVE_INFINITY;
    double sum = 0;
    for (int i = rising.length - 1; i >= 0 && rising[i] >= ScoredMatch.LIKELY; i--) {
      sum += rising[i];
      boolean lastOfItsConfidence = i == 0 || rising[i - 1] < rising[i];
      if (lastOfItsConfidence && sum / (rising.length - i) >= precision) {
        threshold = (float) rising[i];
      }
    }
    return threshold;
  }
}
