package io.nearmiss.cli.options;

import io.nearmiss.cli.matching.SideColumns;
import io.nearmiss.closs.match.MatchFields;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name the columns of the two sides of a match. */
public final class MatchColumnOptions {
  @Option(
      names = "--column",
      paramLabel = "COLUMN",
      description = "A column to compare: its name, or its number from 1. May be repeated.")
  List<String> both = new ArrayList<>();

  @Option(
      names = "--field",
      paramLabel = "F",
      description = "The same for a side that is an index, in place of --column.")
  List<String> ofIndex = new ArrayList<>();

  @Option(
      names = {"--left-column", "--left-field"},
      paramLabel = "COLUMN",
      description = "The same for LEFT alone, in place of --column.")
  List<String> left = new ArrayList<>();

  @Option(
      names = {"--right-column", "--right-field"},
      paramLabel = "COLUMN",
      description = "The same for RIGHT alone.")
  List<String> right = new ArrayList<>();

  @Option(
      names = "--equal",
      paramLabel = "COLUMN",
      description =
          "A column that must be equal, or LEFT=RIGHT if its names differ. May be repeated.")
  List<String> equal = new ArrayList<>();

  @Option(
      names = "--equal-or-empty",
      paramLabel = "COLUMN",
      description = "The same, but an empty cell rules nothing out.")
  List<String> equalOrEmpty = new ArrayList<>();

  @Mixin CarryOptions carry = new CarryOptions();

  public SideColumns left(String path) {
    return new SideColumns(leftIsShared() ? shared(path) : left, equalColumns(0), carry.left());
  }

  public SideColumns right(String path) {
    return new SideColumns(rightIsShared() ? shared(path) : right, equalColumns(1), carry.right());
  }

  private List<String> shared(String path) {
    return both.isEmpty() || (SourceOptions.isIndex(path) && !ofIndex.isEmpty()) ? ofIndex : both;
  }

  public boolean leftIsShared() {
    return left.isEmpty();
  }

  public boolean rightIsShared() {
    return right.isEmpty();
  }

  /** Their names on side 0, which is the left, or side 1. */
  private List<String> equalColumns(int side) {
    return Stream.concat(equal.stream(), equalOrEmpty.stream())
        .map(names -> names.contains("=") ? names.split("=", 2)[side] : names)
        .toList();
  }

  /** The fields of a row whose values have these names. */
  public MatchFields fields(List<String> names) {
    int compared = names.size() - equal.size() - equalOrEmpty.size();
    MatchFields fields = MatchFields.of(names.subList(0, compared));
    for (int i = compared; i < names.size(); i++) {
      boolean strict = i - compared < equal.size();
      fields = strict ? fields.withEqual(names.get(i)) : fields.withEqualOrEmpty(names.get(i));
    }
    return fields;
  }
}
