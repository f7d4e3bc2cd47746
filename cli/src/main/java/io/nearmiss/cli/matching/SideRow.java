package io.nearmiss.cli.matching;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of one side.
 *
 * @param values the compared values, then those that must agree
 * @param carried the cells that are only printed
 */
public record SideRow(List<String> values, List<? extends @Nullable Object> carried) {
  /**
   * The values for a side that compares another number of them, such as a full name for a given
   * name and a surname: all are joined into the first.
   */
  List<String> values(int compared, int wanted) {
    if (compared == wanted) {
      return values;
    }
    List<String> joined = new ArrayList<>(Collections.nCopies(wanted, ""));
    joined.set(0, String.join(" ", values.subList(0, compared)).strip());
    joined.addAll(values.subList(compared, values.size()));
    return joined;
  }
}
