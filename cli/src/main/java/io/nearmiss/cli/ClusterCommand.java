package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.cli.clusters.ReviewPage;
import io.nearmiss.cli.clusters.TypedClusters;
import io.nearmiss.cli.options.ClusterOptions;
import io.nearmiss.cli.options.ServerSource;
import io.nearmiss.cli.options.SourceOptions;
import io.nearmiss.cli.output.Escapes;
import io.nearmiss.cli.output.NewFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Method;
import io.nearmiss.closs.Suggestion;
import io.nearmiss.closs.SynonymFile;
import io.nearmiss.closs.Variant;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = {
      "Find the values that are misspellings of each other.",
      "Prints canonical, variant, count and distance: a row for each member of a cluster but its canonical value."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  nearmiss cluster cities.csv --column city --counts orders",
      "  nearmiss cluster cities.csv --column city --format html --output review.html",
      "  nearmiss cluster names.txt --suggestions --min-confidence 0.8"
    })
final class ClusterCommand implements Subcommand {
  /** Beyond this, suggestions that take a search for each value must be asked for. */
  private static final int MOST_VALUES_FOR_SIMILAR = 100_000;

  enum Format {
    TSV,
    JSON,
    CLUSTERS,
    SYNONYMS,
    HTML
  }

  @Parameters(index = "0", paramLabel = "SOURCE", description = ServerSource.DESCRIPTION)
  String path = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "tsv, which is the default; json for JSON Lines; html for a page on which to review; clusters for query expansion; or synonyms for Solr, Elasticsearch and OpenSearch.")
  Format format = Format.TSV;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write a new file, whole or not at all, instead of standard output.")
  @Nullable String output;

  @Option(
      names = "--suggestions",
      description = "Print the likely merges that were not applied, instead of the clusters.")
  boolean suggests;

  @Option(
      names = "--kinds",
      paramLabel = "KIND",
      split = ",",
      description =
          "The kinds of suggestion to print, or to put on the page. Default: all, but similar and shortened only up to 100,000 values.")
  List<String> kinds = new ArrayList<>();

  @Option(
      names = "--publish",
      description = "Put the clusters in force in the Solr collection that is the SOURCE.")
  boolean publishes;

  @Spec @Nullable CommandSpec command;
  @Mixin ClusterOptions options = new ClusterOptions();
  @Mixin SourceOptions sources = new SourceOptions();

  @Override
  public void run(Shell shell) throws IOException {
    Set<Kind> wanted = new HashSet<>(wantedKinds());
    NewFile file =
        output == null || output.equals("-") ? null : new NewFile(Path.of(output), Path.of(path));
    ServerSource solr = publishes ? ServerSource.toPublishTo(path, sources) : null;
    TypedClusters found;
    IOConsumer<Shell> results;
    boolean skipsSimilar = false;
    try (ProgressLine progress = shell.progress("Reading values")) {
      found = options.find(path, sources, progress, shell);
      if (kinds.isEmpty() && found.size() > MOST_VALUES_FOR_SIMILAR) {
        skipsSimilar =
            wanted.removeAll(Set.of(Kind.SIMILAR, Kind.SHORTENED))
                && options.method == Method.GUARDED;
      }
      progress.stage("Finding suggestions");
      results = printer(found, wanted);
    }
    if (skipsSimilar) {
      shell.say(
          "nearmiss: suggestions of the kinds similar and shortened take long for so many values, and are left"
              + " out; --kinds all includes them");
    }
    ClusterOptions.warn(found, shell);
    if (solr != null) {
      solr.publish(found.clusters(), shell);
    }
    if (file == null) {
      results.accept(shell);
    } else {
      file.write(
          UTF_8,
          out ->
              results.accept(
                  new Shell(shell.in(), out, shell.err(), false, shell.errIsTerminal())));
    }
  }

  private Set<Kind> wantedKinds() {
    if (suggests) {
      options.requireGuarded("--suggestions");
      if (format == Format.CLUSTERS || format == Format.SYNONYMS) {
        throw new IllegalArgumentException(
            "that format holds no suggestions; apply them with --accept instead of --suggestions");
      }
    }
    if (suggests || format == Format.HTML) {
      return kinds.isEmpty() ? Kind.SUGGESTED : options.suggestedKinds("--kinds", kinds);
    }
    if (!kinds.isEmpty()) {
      throw new IllegalArgumentException(
          "--kinds goes with --suggestions or --format html; to apply suggestions, use --accept");
    }
    return Set.of();
  }

  /** Does what work is left while progress still shows, and returns what prints the results. */
  private IOConsumer<Shell> printer(TypedClusters found, Set<Kind> wanted) throws IOException {
    return switch (format) {
      case TSV, JSON -> {
        List<Suggestion> suggestions = found.suggestions(wanted);
        yield suggests
            ? shell -> printSuggestions(suggestions, shell)
            : shell -> printClusters(found.clusters().list(), shell);
      }
      case CLUSTERS -> shell -> printFile(out -> ClusterFile.write(found.clusters(), out), shell);
      case SYNONYMS -> shell -> printFile(out -> SynonymFile.write(found.clusters(), out), shell);
      case HTML -> {
        String next = NextCommand.after(Objects.requireNonNull(command), path);
        ReviewPage page = new ReviewPage(found, wanted, options.gramSize, next);
        yield shell -> page.write(shell.out());
      }
    };
  }

  private void printClusters(List<Cluster> clusters, Shell shell) {
    Table table = table(shell, "canonical", "variant", "count", "distance");
    for (Cluster cluster : clusters) {
      for (Variant variant : cluster.variants()) {
        table.row(cluster.canonical(), variant.term(), variant.count(), variant.distance());
      }
    }
  }

  private void printSuggestions(List<Suggestion> suggestions, Shell shell) {
    Table table =
        table(shell, "canonical", "variant", "count", "distance", "kind", "why", "confidence");
    for (Suggestion next : suggestions) {
      String kind = next.kind().label();
      table.row(
          next.canonical(),
          next.variant(),
          next.count(),
          next.distance(),
          kind,
          next.why(),
          BigDecimal.valueOf(next.confidence()).setScale(2, RoundingMode.FLOOR));
    }
  }

  private Table table(Shell shell, String... columns) {
    return new Table(
        shell, format == Format.JSON ? Table.Format.JSON : Table.Format.TSV, List.of(columns));
  }

  /** On a terminal, a value's control characters are spelled out. */
  private static void printFile(IOConsumer<Writer> content, Shell shell) throws IOException {
    if (!shell.outIsTerminal()) {
      content.accept(shell.out());
      return;
    }
    StringWriter text = new StringWriter();
    content.accept(text);
    for (String line : text.toString().lines().toList()) {
      var cells = Arrays.stream(line.split("\t", -1)).map(Escapes::visible);
      shell.out().write(cells.collect(Collectors.joining("\t", "", "\n")));
    }
  }
}
