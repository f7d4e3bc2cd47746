package io.nearmiss.cli.options;

import io.nearmiss.cli.files.Encoding;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.TextFile;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.closs.server.ToleranceOptions;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.EditCosts;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.Section;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how near is near. */
public final class DistanceOptions {
  @Option(names = "--radius", paramLabel = "N", description = "The largest distance, from 0.")
  @Nullable Integer radius;

  @Option(
      names = "--similarity",
      paramLabel = "PERCENT",
      description = "The least similarity, from 0 to 100: 1 - distance / longer length.")
  @Nullable String similarity;

  @Option(names = "--transpositions", description = "A swap of neighbours is one edit.")
  boolean transpositions;

  @Option(
      names = "--words",
      description = "Whole words are inserted, deleted and replaced, not letters.")
  boolean words;

  @Option(
      names = "--costs",
      paramLabel = "FILE",
      description = "A file of costs for each kind of edit and pair of characters.")
  public @Nullable String costs;

  @Option(
      names = "--costs-encoding",
      paramLabel = "NAME",
      description = "The encoding of that file. Default: UTF-8.")
  @Nullable String costsEncoding;

  /** The structures that make this distance fast. */
  public List<Section<?>> sections() {
    return List.of(words ? DIndexSection.WORDS : DIndexSection.FASTEST);
  }

  public boolean isBounded() {
    return radius != null || similarity != null;
  }

  /** The tolerance that the options give, with a fallback if they name no bound. */
  public Tolerance tolerance(Tolerance fallback, Shell shell) throws IOException {
    Map<String, List<String>> given = new HashMap<>();
    given.put("--radius", radius == null ? List.of() : List.of(radius.toString()));
    given.put("--similarity", similarity == null ? List.of() : List.of(similarity));
    given.put("--transpositions", List.of(Boolean.toString(transpositions)));
    given.put("--words", List.of(Boolean.toString(words)));
    RequestOptions options = new RequestOptions(given, RequestOptions.Style.COMMAND_LINE);
    Tolerance bound = ToleranceOptions.bound(options, fallback);
    EditDistance distance = ToleranceOptions.distance(options);
    return bound.measuredBy(costs == null ? distance : distance.withCosts(readCosts(costs, shell)));
  }

  private EditCosts readCosts(String path, Shell shell) throws IOException {
    Input input = Input.of(path, shell.in());
    String text;
    try (TextFile file = TextFile.open(input, Encoding.of("--costs-encoding", costsEncoding))) {
      text = file.readAll();
    }
    try {
      return EditCosts.parse(new StringReader(text));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(input.name() + ", " + e.getMessage(), e);
    }
  }
}
