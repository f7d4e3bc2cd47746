package io.nearmiss.cli.options;

import io.nearmiss.cli.clusters.Guidance;
import io.nearmiss.cli.clusters.KnownList;
import io.nearmiss.cli.clusters.TypedDecisions;
import io.nearmiss.cli.files.Encoding;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.output.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options of clustering that may differ between columns. Each is given once for all columns, or
 * once for each in their order, where the empty text stands for none.
 */
public final class PerColumnOptions {
  @Option(
      names = "--decisions",
      paramLabel = "FILE",
      description = "Honour these decisions, as the review page saves them.")
  List<String> decisions = new ArrayList<>();

  @Option(
      names = "--decisions-encoding",
      paramLabel = "NAME",
      description = "The encoding of that file. Default: UTF-8.")
  @Nullable String decisionsEncoding;

  @Option(
      names = "--known",
      paramLabel = "FILE",
      description = "Values that are right, one a line. They stay, and draw their misspellings.")
  List<String> known = new ArrayList<>();

  @Option(
      names = "--known-column",
      paramLabel = "COLUMN",
      description = "Their column, if that file is a table of several.")
  @Nullable String knownColumn;

  @Option(
      names = "--known-encoding",
      paramLabel = "NAME",
      description = "The encoding of that file. Default: UTF-8.")
  @Nullable String knownEncoding;

  @Option(
      names = "--split",
      paramLabel = "TEXT",
      description = "What stands between the values of a cell that holds several, such as ';'.")
  List<String> separators = new ArrayList<>();

  /** For each of so many columns, what stands between a cell's values, or the empty text. */
  public List<String> separators(int columns) {
    return forEach(columns, "--split", separators);
  }

  /** Reads the decisions and the known values of each of so many columns of a source. */
  List<Guidance> read(String source, int columns, Shell shell) throws IOException {
    List<String> decisionFiles = forEach(columns, "--decisions", decisions);
    List<String> knownFiles = forEach(columns, "--known", known);
    Set<String> distinctDecisions = distinct(decisionFiles);
    Set<String> distinctKnown = distinct(knownFiles);
    List<String> all = new ArrayList<>(List.of(source));
    all.addAll(distinctDecisions);
    all.addAll(distinctKnown);
    Input.checkNoPipeIsShared(all.toArray(String[]::new));

    // A pipe can be read only once, however many columns it serves.
    Map<String, TypedDecisions> decided = new HashMap<>();
    for (String file : distinctDecisions) {
      Encoding encoding = Encoding.of("--decisions-encoding", decisionsEncoding);
      decided.put(file, TypedDecisions.read(Input.of(file, shell.in()), encoding));
    }
    Map<String, List<String>> listed = new HashMap<>();
    for (String file : distinctKnown) {
      listed.put(file, KnownList.read(Input.of(file, shell.in()), knownColumn, knownEncoding));
    }
    List<Guidance> guidance = new ArrayList<>();
    for (int i = 0; i < columns; i++) {
      guidance.add(
          new Guidance(
              decided.getOrDefault(decisionFiles.get(i), TypedDecisions.NONE),
              listed.getOrDefault(knownFiles.get(i), List.of())));
    }
    return guidance;
  }

  private static Set<String> distinct(List<String> files) {
    Set<String> distinct = new LinkedHashSet<>(files);
    distinct.remove("");
    return distinct;
  }

  private static List<String> forEach(int columns, String option, List<String> given) {
    // An empty value alone is more likely a script's unset variable than a wish for nothing.
    if (given.equals(List.of(""))) {
      throw new IllegalArgumentException(option + " is empty; give it a value, or leave it out");
    }
    if (given.size() <= 1) {
      return Collections.nCopies(columns, given.isEmpty() ? "" : given.get(0));
    }
    if (given.size() != columns) {
      throw new IllegalArgumentException(
          "%s is given %s times; give it once%s"
              .formatted(
                  option,
                  given.size(),
                  columns == 1 ? "" : ", or once for each --column, with '' for none"));
    }
    return given;
  }
}
