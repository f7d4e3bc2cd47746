package io.nearmiss.cli.matching;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one side, as the user names them.
 *
 * @param compared none for the side's only column
 * @param equal those that must agree
 * @param carried those that are only printed
 */
public record SideColumns(List<String> compared, List<String> equal, List<String> carried) {
  /** The first compared column, or null for the only one. */
  public @Nullable String first() {
    return compared.isEmpty() ? null : compared.get(0);
  }

  /** The same for a side that has just one column, whatever was named for the other. */
  public SideColumns ofList() {
    return new SideColumns(List.of(), equal, carried);
  }

  /** The number of compared values in a row. */
  public int width() {
    return Math.max(1, compared.size());
  }

  /** The columns that make a row, after the first. */
  List<String> afterFirst() {
    List<String> rest =
        new ArrayList<>(compared.subList(Math.min(1, compared.size()), compared.size()));
    rest.addAll(equal);
    return rest;
  }
}
