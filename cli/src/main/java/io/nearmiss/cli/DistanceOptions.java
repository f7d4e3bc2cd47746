package io.nearmiss.cli;

import io.nearmiss.cli.files.Encoding;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.TextFile;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.EditCosts;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.Section;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how near is near. */
final class DistanceOptions {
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
  @Nullable String costs;

  @Option(
      names = "--costs-encoding",
      paramLabel = "NAME",
      description = "The encoding of that file. Default: UTF-8.")
  @Nullable String costsEncoding;

  /** The structures that make this distance fast. */
  List<Section<?>> sections() {
    return List.of(words ? DIndexSection.WORDS : DIndexSection.FASTEST);
  }

  boolean isBounded() {
    return radius != null || similarity != null;
  }

  /** The tolerance that the options give, with a fallback if they name no bound. */
  Tolerance tolerance(Tolerance fallback, Shell shell) throws IOException {
    if (radius != null && similarity != null) {
      throw new IllegalArgumentException("give either --radius or --similarity, not both");
    }
    Tolerance bound = fallback;
    if (radius != null) {
      bound = Tolerance.radius(radius);
    } else if (similarity != null) {
      bound = Tolerance.similarity(percent(similarity));
    }
    return bound.measuredBy(distance(shell));
  }

  private static BigDecimal percent(String text) {
    if (!text.matches("-?[0-9]+([.,][0-9]+)? ?%?")) {
      throw new IllegalArgumentException(
          "--similarity takes a percentage such as 85, not \"" + text + "\"");
    }
    BigDecimal percent = new BigDecimal(text.replace("%", "").replace(',', '.').strip());
    if (!text.endsWith("%") && percent.signum() > 0 && percent.compareTo(BigDecimal.ONE) <= 0) {
      throw new IllegalArgumentException(
          "--similarity takes a percentage; write %s, or %s%% if so little is meant"
              .formatted(percent.movePointRight(2).toPlainString(), text));
    }
    return percent;
  }

  private EditDistance distance(Shell shell) throws IOException {
    EditDistance distance = EditDistance.LEVENSHTEIN;
    distance = transpositions ? distance.withTranspositions() : distance;
    distance = words ? distance.overWords() : distance;
    return costs == null ? distance : distance.withCosts(readCosts(costs, shell));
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
