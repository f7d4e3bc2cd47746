package io.nearmiss.cli;

import io.nearmiss.cli.output.Progress;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.cli.sources.TypedClusters;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Method;
import io.nearmiss.closs.Variant;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Find the values that are misspellings of each other.",
      "Prints canonical, variant, count and distance: a row for each member of a cluster but its canonical value."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  nearmiss cluster cities.csv --column city --counts orders",
      "  nearmiss cluster names.txt --method closs"
    })
final class ClusterCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "SOURCE", description = SourceOptions.DESCRIPTION)
  String path = "";

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description =
          "guarded, which is the default and weighs counts; closs, as published, for lists without counts; or its baseline gpc.")
  Method method = Method.GUARDED;

  @Option(
      names = {"-q", "--gram-size"},
      paramLabel = "Q",
      description = "For closs and gpc: the characters in a gram. Default: 2.")
  @Nullable Integer gramSize;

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

  @Mixin FormatOption format = new FormatOption();
  @Mixin SourceOptions sources = new SourceOptions();

  @Override
  public void run(Shell shell) throws IOException {
    Clusterer clusterer = clusterer();
    List<Cluster> found;
    try (Source source = sources.open(path, List.of(), false, shell);
        Progress progress = shell.progress("Reading terms")) {
      Vocabulary terms = Vocabulary.of(source.searcher());
      Clusters clusters = clusterer.withProgress(progress::update).cluster(terms).clusters();
      found = TypedClusters.of(source, terms, clusters);
    }
    Table table = format.table(shell, List.of("canonical", "variant", "count", "distance"));
    for (Cluster cluster : found) {
      for (Variant variant : cluster.variants()) {
        table.row(cluster.canonical(), variant.term(), variant.count(), variant.distance());
      }
    }
  }

  private Clusterer clusterer() {
    Clusterer clusterer = new Clusterer().withMethod(method).withThreads(threads);
    clusterer = gramSize == null ? clusterer : clusterer.withGramSize(gramSize);
    clusterer = mistakes == null ? clusterer : clusterer.withMistakes(mistakes);
    return smoothing == null ? clusterer : clusterer.withSmoothing(smoothing);
  }
}
