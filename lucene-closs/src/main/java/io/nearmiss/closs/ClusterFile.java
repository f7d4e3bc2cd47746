package io.nearmiss.closs;

import io.nearmiss.closs.internal.files.TabbedFile;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Saves clusters as text, with tabs between cells. Each variant belongs to the cluster above it.
 *
 * <pre>
 * nearmiss clusters 1
 * cluster  lemon  500
 * variant  lmeon  1    2  typo
 * </pre>
 *
 * <p>After a value come its count and, for a variant, its distance and {@link Kind}.
 */
public final class ClusterFile {
  private static final TabbedFile FILE = new TabbedFile("clusters", 1);

  private record OpenCluster(String canonical, long count, List<Variant> variants) {}

  private final List<OpenCluster> clusters = new ArrayList<>();
  private final Map<String, Integer> lines = new HashMap<>();

  private ClusterFile() {}

  /** Writes what {@link #read} reads. Equal clusters give equal text. */
  public static void write(Clusters clusters, Writer out) throws IOException {
    FILE.writeHeader(out);
    for (Cluster cluster : clusters.list()) {
      TabbedFile.writeRow(out, List.of("cluster", cluster.canonical(), "" + cluster.count()));
      for (Variant variant : cluster.variants()) {
        TabbedFile.writeRow(
            out,
            List.of(
                "variant",
                variant.term(),
                "" + variant.count(),
                "" + variant.distance(),
                variant.kind().label()));
      }
    }
  }

  /**
   * Reads a cluster file. A cluster whose variants were all deleted is skipped.
   *
   * @throws IllegalArgumentException that names the line of a mistake
   */
  public static Clusters read(Reader in) throws IOException {
    ClusterFile file = new ClusterFile();
    FILE.read(in, file::addRow);
    return new Clusters(
        file.clusters.stream()
            .filter(open -> !open.variants.isEmpty())
            .map(open -> new Cluster(open.canonical, open.count, open.variants))
            .toList());
  }

  private void addRow(List<String> cells, int line) {
    String type = cells.get(0).strip();
    if (type.equalsIgnoreCase("cluster") && cells.size() == 3) {
      long count = number(cells.get(2), Long.MAX_VALUE);
      clusters.add(new OpenCluster(cells.get(1), count, new ArrayList<>()));
    } else if (type.equalsIgnoreCase("variant") && cells.size() == 5) {
      if (clusters.isEmpty()) {
        throw new IllegalArgumentException("a variant must come after the row of its cluster");
      }
      long count = number(cells.get(2), Long.MAX_VALUE);
      int distance = (int) number(cells.get(3), Integer.MAX_VALUE);
      Variant variant = new Variant(cells.get(1), count, distance, Kind.of(cells.get(4).strip()));
      clusters.get(clusters.size() - 1).variants.add(variant);
    } else {
      throw new IllegalArgumentException(
          "expected \"cluster\", value and count, or \"variant\", value, count, distance and kind,"
              + " with tabs between them");
    }
    Integer earlier = lines.put(cells.get(1), line);
    if (earlier != null) {
      throw new IllegalArgumentException("\"" + cells.get(1) + "\" is already on line " + earlier);
    }
  }

  private static long number(String cell, long most) {
    String complaint = "\"" + cell + "\" is not a whole number from 0 to " + most;
    try {
      long number = Long.parseLong(cell.strip());
      if (number < 0 || number > most) {
        throw new IllegalArgumentException(complaint);
      }
      return number;
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(complaint, e);
    }
  }
}
