package io.nearmiss.closs;

import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.gram.QGramBag;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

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
  /** The evidence that the guarded method asks of a typo unless told otherwise. */
  public static final double DEFAULT_THRESHOLD = 14;

  private static final int MAX_THREADS = 1024;

  /** Changed only between being copied and being handed to a clusterer. */
  private static final class Settings {
    Method method = Method.GUARDED;
    int gramSize = 2;
    int mistakes = 1;
    int smoothing = 1;
    double threshold = DEFAULT_THRESHOLD;
    Decisions decisions = Decisions.NONE;
    int threads = Runtime.getRuntime().availableProcessors();
    Progress progress = Progress.NONE;
  }

  private final Settings settings;

  /** The guarded method, on all cores. */
  public Clusterer() {
    this(new Settings());
  }

  private Clusterer(Settings settings) {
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

  /** Sets the evidence that the guarded method asks of a typo. More is more precise. */
  public Clusterer withThreshold(double threshold) {
    return with(copy -> copy.threshold = checkThreshold(threshold));
  }

  /** Honours a user's decisions. */
  public Clusterer withDecisions(Decisions decisions) {
    return with(copy -> copy.decisions = Objects.requireNonNull(decisions, "decisions"));
  }

  /** Works on at most so many threads, the caller's included. */
  public Clusterer withThreads(int threads) {
    return with(
        copy -> copy.threads = Math.min(MAX_THREADS, atLeast(1, threads, "the number of threads")));
  }

  /** Reports how far the work has come. */
  public Clusterer withProgress(Progress progress) {
    return with(copy -> copy.progress = Objects.requireNonNull(progress, "progress"));
  }

  /** Finds the clusters. */
  public Clustering cluster(Vocabulary vocabulary) throws IOException {
    try (Workers workers = newWorkers()) {
      if (settings.method == Method.GUARDED) {
        GuardedMethod guarded = new GuardedMethod(vocabulary, settings.threshold, workers);
        return new Clustering(this, vocabulary, guarded, guarded.links());
      }
      List<String> terms = vocabulary.terms();
      List<Link> links =
          borderMethod(terms, Kind.OVERLAP).links(i -> Spelling.length(terms.get(i)), workers);
      return new Clustering(this, vocabulary, null, links);
    }
  }

  Workers newWorkers() {
    return new Workers(settings.threads, settings.progress);
  }

  BorderMethod borderMethod(List<String> terms, Kind kind) {
    return new BorderMethod(terms, settings.gramSize, this::border, kind);
  }

  Border border(ProximityGraph graph) {
    return settings.method == Method.GPC
        ? Border.gpc(graph)
        : Border.closs(graph, settings.gramSize, settings.mistakes, settings.smoothing);
  }

  Assembly assemble(Vocabulary vocabulary, List<Link> links) throws IOException {
    try (Workers workers = newWorkers()) {
      return new Assembly(vocabulary, settings.method, settings.decisions, links, workers);
    }
  }

  Decisions decisions() {
    return settings.decisions;
  }

  int gramSize() {
    return settings.gramSize;
  }

  static double checkThreshold(double threshold) {
    if (!Double.isFinite(threshold)) {
      throw new IllegalArgumentException("the threshold must be a number, not " + threshold);
    }
    return threshold;
  }

  private static int atLeast(int least, int value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
    }
    return value;
  }

  private Clusterer with(Consumer<Settings> change) {
    Settings copy = new Settings();
    copy.method = settings.method;
    copy.gramSize = settings.gramSize;
    copy.mistakes = settings.mistakes;
    copy.smoothing = settings.smoothing;
    copy.threshold = settings.threshold;
    copy.decisions = settings.decisions;
    copy.threads = settings.threads;
    copy.progress = settings.progress;
    change.accept(copy);
    return new Clusterer(copy);
  }
}
