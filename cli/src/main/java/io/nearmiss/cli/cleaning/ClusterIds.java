package io.nearmiss.cli.cleaning;

import io.nearmiss.cli.clusters.CellParts;
import io.nearmiss.cli.clusters.TypedClusters;
import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.closs.Clusters;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers a column's clusters from 1, in the order of their canonical values, so that the order of
 * the rows does not matter. A value that is alone counts as a cluster.
 */
public final class ClusterIds {
  private final Clusters clusters;
  private final ValueRules rules;
  private final CellParts parts;
  private final String[] canonicals;

  /** Numbers the clusters of a column whose cells have these parts. */
  public ClusterIds(TypedClusters found, CellParts parts) throws IOException {
    this.parts = parts;
    clusters = found.clusters();
    rules = found.tally().rules();
    List<String> all = new ArrayList<>();
    found.tally().forEachValue(spelling -> all.add(clusters.canonical(spelling.value())));
    canonicals = all.stream().sorted().distinct().toArray(String[]::new);
  }

  /** A cell's number, or null if it has no value. A cell that is split has a text of numbers. */
  @Nullable Object of(String cell) {
    List<Integer> ids =
        parts.of(cell).stream()
            .map(
                part ->
                    1 + Arrays.binarySearch(canonicals, clusters.canonical(rules.composed(part))))
            .filter(id -> id > 0)
            .toList();
    if (ids.isEmpty()) {
      return null;
    }
    return parts.separator().isEmpty()
        ? ids.get(0)
        : String.join(parts.separator(), ids.stream().map(String::valueOf).toList());
  }
}
