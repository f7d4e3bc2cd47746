package io.nearmiss.cli.options;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that name further columns to print, for a command that has two sides. */
public final class CarryOptions {
  @Option(
      names = "--carry",
      paramLabel = "COLUMN",
      description = "Print this column of both sides too. May be repeated.")
  List<String> both = new ArrayList<>();

  @Option(
      names = "--left-carry",
      paramLabel = "COLUMN",
      description = "The same, for the left side alone.")
  public List<String> leftAlone = new ArrayList<>();

  @Option(
      names = "--right-carry",
      paramLabel = "COLUMN",
      description = "The same, for the right side alone.")
  public List<String> rightAlone = new ArrayList<>();

  public List<String> left() {
    return Stream.concat(both.stream(), leftAlone.stream()).toList();
  }

  public List<String> right() {
    return Stream.concat(both.stream(), rightAlone.stream()).toList();
  }
}
