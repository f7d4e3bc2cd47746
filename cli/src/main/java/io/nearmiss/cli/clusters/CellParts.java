package io.nearmiss.cli.clusters;

import io.nearmiss.cli.sources.ValueRules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Cuts a cell that holds several values into its parts. The spaces beside a separator belong to
 * neither part, so {@code red; blue} has the values of {@code red;blue}.
 *
 * @param separator what stands between the parts; empty if every cell is one value
 */
public record CellParts(String separator) {
  /** Refuses rules that cut cells in a way of their own. */
  public static CellParts of(String separator, ValueRules rules) {
    if (rules.tokens() && !separator.isEmpty()) {
      throw new IllegalArgumentException(
          "--tokens already splits cells into words; leave out either it or --split");
    }
    return new CellParts(separator);
  }

  /** A cell's parts, but for empty ones. */
  public List<String> of(String cell) {
    List<String> parts = new ArrayList<>(1);
    edit(
        cell,
        part -> {
          parts.add(part);
          return part;
        });
    return parts;
  }

  /** The cell with each of those parts changed, and all that is between them as it was. */
  public String edit(String cell, UnaryOperator<String> change) {
    if (separator.isEmpty()) {
      return cell.isEmpty() ? cell : change.apply(cell);
    }
    StringBuilder edited = new StringBuilder();
    for (int start = 0; start <= cell.length(); ) {
      int next = cell.indexOf(separator, start);
      int end = next < 0 ? cell.length() : next;
      String padded = cell.substring(start, end);
      String part = padded.strip();
      int lead = padded.length() - padded.stripLeading().length();
      edited.append(padded, 0, lead).append(part.isEmpty() ? "" : change.apply(part));
      edited.append(padded, lead + part.length(), padded.length());
      edited.append(next < 0 ? "" : separator);
      start = end + separator.length();
    }
    return edited.toString();
  }
}
