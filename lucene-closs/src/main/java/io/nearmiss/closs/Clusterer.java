package io.nearmiss.closs;

import io.nearmiss.closs.gram.QGramBag;
import io.nearmiss.closs.internal.guarded.GuardedMethod;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.closs.internal.typos.Boldness;
import io.nearmiss.closs.internal.typos.TypoRule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;

/**
 * Finds the clusters of a vocabulary. Immutable; each {@code with} method returns a changed copy.
 *
 * <pre>{@code
 * Vocabulary cities = Vocabulary.of(new TermSearcher(reader, "city"));
 * Clusters clusters = new Clusterer().cluster(cities).clusters();
 * }</pre>
 *
 * <p>The result is the same for any number of threads. Interrupting the calling thread ends the
 * work with Lucene's {@link org.apache.lucene.util.ThreadInterruptedException}.
 */
public final class Clusterer {
  /** The share of wrong merges that the guarded method accepts unless told otherwise. */
  public static final double DEFAULT_ERROR_RATE = Boldness.DEFAULT_ERROR_RATE;

  /** The confidence from which a merge is suggested unless told otherwise. */
  public static final double DEFAULT_MIN_CONFIDENCE = 0.4;

  /** The evidence that makes a word a typo in any data, at the default error rate. */
  public static final double DEFAULT_THRESHOLD = TypoRule.DEFAULT_THRESHOLD;

  private static final int MAX_THREADS = 1024;

  private final ClusterSettings settings;

  /** The guarded method, on all cores. */
  public Clusterer() {
    this(new ClusterSettings());
  }

  private Clusterer(ClusterSettings settings) {
    this.settings = settings;
  }

  /** Uses another method. */
  public Clusterer withMethod(Method method) {
    return with(copy -> copy.method = Objects.requireNonNull(method, "method"));
  }

  /** Sets q, the length of the grams behind proximity graphs; 2 by default. */
  public Clusterer withGramSize(int q) {
    return with(copy -> copy.gramSize = QGramBag.checkGramSize(q));
  }

  /** Sets k, the number of mistakes that CLOSS's border always allows; 1 by default. */
  public Clusterer withMistakes(int k) {
    return with(copy -> copy.mistakes = atLeast(1, k, "the number of mistakes k"));
  }

  /** Sets r, how many points on each side CLOSS averages a graph's point with; 1 by default. */
  public Clusterer withSmoothing(int r) {
    return with(copy -> copy.smoothing = atLeast(0, r, "the smoothing range r"));
  }

  /**
   * Sets the share of its merges of typos that the guarded method may get wrong, above 0 and up to
   * 0.5. It is an aim, which the method estimates from the data. It replaces any threshold.
   */
  public Clusterer withErrorRate(double rate) {
    return with(copy -> copy.boldness = Boldness.ofErrorRate(rate));
  }

  /** Sets the confidence, from 0 to 1, below which a merge is neither suggested nor accepted. */
  public Clusterer withMinConfidence(double confidence) {
    if (!(confidence >= 0 && confidence <= 1)) {
      throw new IllegalArgumentException("a confidence is from 0 to 1, not " + confidence);
    }
    return with(copy -> copy.minConfidence = confidence);
  }

  /**
   * Has the guarded method ask a fixed amount of evidence of each word, in place of calibrating
   * itself to an error rate. More is more precise.
   */
  public Clusterer withThreshold(double threshold) {
    return with(copy -> copy.boldness = Boldness.ofThreshold(threshold));
  }

  /** Honours a user's decisions. */
  public Clusterer withDecisions(Decisions decisions) {
    return with(copy -> copy.decisions = Objects.requireNonNull(decisions, "decisions"));
  }

  /**
   * Takes some values for right, whether they occur or not. Each names its cluster, so none is
   * changed or suggested as a variant, and no two are merged. The guarded method takes each for a
   * common value, and so finds its misspellings even where those are all that occur. Values that
   * are not listed are judged as usual, and {@link #withDecisions decisions} come first.
   */
  public Clusterer withKnownValues(Collection<String> values) {
    KnownValues known = new KnownValues(List.copyOf(values));
    return with(copy -> copy.known = known);
  }

  /** Works on at most so many threads, the caller's included. */
  public Clusterer withThreads(int threads) {
    return with(
        copy -> copy.threads = Math.min(MAX_THREADS, atLeast(1, threads, "the number of threads")));
  }

  /**
   * Runs the work beside the caller's on an executor, in place of short-lived threads of its own.
   * {@link #withThreads} still limits the tasks at a time. What the executor refuses or is too busy
   * to start, the calling thread does. The {@link Clustering} uses it too, for suggestions and
   * graphs. It is never shut down.
   */
  public Clusterer withExecutor(Executor executor) {
    return with(copy -> copy.executor = Objects.requireNonNull(executor, "executor"));
  }

  /** Reports how far the work has come. */
  public Clusterer withProgress(Progress progress) {
    return with(copy -> copy.progress = Objects.requireNonNull(progress, "progress"));
  }

  /** Finds the clusters. */
  public Clustering cluster(Vocabulary vocabulary) throws IOException {
    TermTable values = vocabulary.table;
    Workers workers = settings.newWorkers();
    if (settings.method == Method.GUARDED) {
      GuardedMethod guarded =
          new GuardedMethod(settings.known.weigh(values), settings.boldness, workers);
      List<Link> links = new ArrayList<>(Link.of(Kind.SPACING_OR_CASE, guarded.respellings()));
      links.addAll(Link.of(Kind.PUNCTUATION, guarded.repunctuations(workers)));
      links.addAll(Link.of(Kind.TYPO, guarded.sureTypos(workers)));
      return new Clustering(settings, values, guarded, links);
    }
    IntToLongFunction longestFirst = ord -> ValueForms.length(values.term(ord));
    List<Proposal> proposals =
        settings.borderMethod().propose(values.terms(), longestFirst, workers);
    return new Clustering(settings, values, null, Link.of(Kind.OVERLAP, proposals));
  }

  private static int atLeast(int least, int value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
    }
    return value;
  }

  private Clusterer with(Consumer<ClusterSettings> change) {
    ClusterSettings copy = settings.copy();
    change.accept(copy);
    return new Clusterer(copy);
  }
}
