package io.nearmiss.cli.options;

import io.nearmiss.cli.clusters.CellParts;
import io.nearmiss.cli.clusters.Guidance;
import io.nearmiss.cli.clusters.Tally;
import io.nearmiss.cli.clusters.TypedClusters;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.solr.SolrCollection;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Method;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that finds clusters. */
public final class ClusterOptions {
  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description =
          "guarded, which is the default and weighs counts; closs, as published; or its baseline gpc.")
  public Method method = Method.GUARDED;

  @Option(
      names = "--error-rate",
      paramLabel = "RATE",
      description =
          "The share of its merges of typos that guarded may get wrong, as it estimates from the data. Less is surer, and more finds more. Default: "
              + Clusterer.DEFAULT_ERROR_RATE
              + ".")
  @Nullable Double errorRate;

  @Option(
      names = "--threshold",
      paramLabel = "BITS",
      description =
          "Instead, ask this fixed evidence of each misspelled word, whatever the data. A text's vocabulary needs about "
              + Clusterer.DEFAULT_THRESHOLD
              + ".")
  @Nullable Double threshold;

  @Option(
      names = "--min-confidence",
      paramLabel = "X",
      description =
          "Neither show nor accept suggestions below this confidence, from 0 to 1. Default: "
              + Clusterer.DEFAULT_MIN_CONFIDENCE
              + ".")
  @Nullable Double minConfidence;

  @Mixin public PerColumnOptions perColumn = new PerColumnOptions();

  @Option(
      names = "--accept",
      paramLabel = "KIND",
      split = ",",
      description =
          "Apply all suggestions of these kinds: punctuation, likely-typo, similar, shortened, or all.")
  List<String> accepted = new ArrayList<>();

  @Option(
      names = {"-q", "--gram-size"},
      paramLabel = "Q",
      description = "For closs and gpc: the characters in a gram. Default: 2.")
  public int gramSize = 2;

  @Option(
      names = {"-k", "--mistakes"},
      paramLabel = "K",
      description = "For closs: the mistakes that a cluster always allows. Default: 1.")
  @Nullable Integer mistakes;

  @Option(
      names = {"-r", "--smoothing"},
      paramLabel = "R",
      description = "For closs: the points on each side that smoothing averages with. Default: 1.")
  @Nullable Integer smoothing;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  int threads = Runtime.getRuntime().availableProcessors();

  /** Finds the clusters of an index or a file, and reports to a progress that stays open. */
  public TypedClusters find(String path, SourceOptions sources, ProgressLine progress, Shell shell)
      throws IOException {
    String separator = perColumn.separators(1).get(0);
    IOSupplier<List<Tally>> values =
        () -> List.of(tally(path, sources, separator, progress, shell));
    return find(path, 1, values, progress, shell).get(0);
  }

  /** The same for so many columns, which are read only once the options are known to be right. */
  public List<TypedClusters> find(
      String path, int columns, IOSupplier<List<Tally>> values, ProgressLine progress, Shell shell)
      throws IOException {
    Clusterer clusterer = clusterer().withProgress(progress::update);
    Set<Kind> kinds = suggestedKinds("--accept", accepted);
    List<Guidance> guidance = perColumn.read(path, columns, shell);
    List<Tally> tallies = values.get();
    List<TypedClusters> found = new ArrayList<>();
    for (int i = 0; i < columns; i++) {
      found.add(
          new TypedClusters(
              tallies.get(i), clusterer, guidance.get(i), all -> all.accepting(kinds)));
    }
    return found;
  }

  private static Tally tally(
      String path, SourceOptions sources, String separator, ProgressLine progress, Shell shell)
      throws IOException {
    if (!separator.isEmpty() && (SolrCollection.isUrl(path) || SourceOptions.isIndex(path))) {
      throw new IllegalArgumentException(
          "--split cuts the cells of a file, and an index has terms; leave it out");
    }
    if (SolrCollection.isUrl(path)) {
      return ServerSource.tally(path, sources, progress);
    }
    String column = sources.columnOf(path, null, false);
    if (SourceOptions.isIndex(path)) {
      try (Source index = sources.openIndex(path, column)) {
        return Tally.of(index);
      }
    }
    FileOptions files = sources.files;
    try (RowFile file = files.open(path, column, shell)) {
      return Tally.of(file, files.rules(), CellParts.of(separator, files.rules()), progress);
    }
  }

  public static void warn(TypedClusters found, Shell shell) {
    found.warnings().forEach(warning -> shell.say("nearmiss: " + warning));
  }

  /** The kinds of suggestion that an option names. */
  public Set<Kind> suggestedKinds(String option, List<String> labels) {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    for (String label : labels) {
      requireGuarded(option);
      String wanted = label.strip();
      List<Kind> named =
          Kind.SUGGESTED.stream()
              .filter(
                  kind -> wanted.equalsIgnoreCase("all") || wanted.equalsIgnoreCase(kind.label()))
              .toList();
      if (named.isEmpty()) {
        String all = Kind.SUGGESTED.stream().map(Kind::label).collect(Collectors.joining(", "));
        throw new IllegalArgumentException(
            "%s takes %s or all, not \"%s\"".formatted(option, all, label));
      }
      kinds.addAll(named);
    }
    return kinds;
  }

  public void requireGuarded(String option) {
    if (method != Method.GUARDED) {
      throw new IllegalArgumentException(
          option + " belongs to the guarded method; leave out either it or --method");
    }
  }

  private Clusterer clusterer() {
    Clusterer clusterer =
        new Clusterer().withMethod(method).withThreads(threads).withGramSize(gramSize);
    if (errorRate != null && threshold != null) {
      throw new IllegalArgumentException("give --error-rate or --threshold, not both");
    }
    if (errorRate != null) {
      clusterer = clusterer.withErrorRate(errorRate);
      requireGuarded("--error-rate");
    }
    if (minConfidence != null) {
      clusterer = clusterer.withMinConfidence(minConfidence);
      requireGuarded("--min-confidence");
    }
    if (threshold != null) {
      clusterer = clusterer.withThreshold(threshold);
      requireGuarded("--threshold");
    }
    clusterer = mistakes == null ? clusterer : clusterer.withMistakes(mistakes);
    return smoothing == null ? clusterer : clusterer.withSmoothing(smoothing);
  }
}
