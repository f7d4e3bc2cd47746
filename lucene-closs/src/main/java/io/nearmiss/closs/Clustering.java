package io.nearmiss.closs;

import io.nearmiss.closs.gram.BagTable;
import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.sidecar.Checkpoint;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clusters of a vocabulary, with the reasons for them. Thread-safe. */
public final class Clustering {
  private final Clusterer clusterer;
  private final Vocabulary vocabulary;
  private final Assembly assembly;
  private BagTable.@Nullable Overlaps overlaps;

  Clustering(Clusterer clusterer, Vocabulary vocabulary, List<Link> links) throws IOException {
    this.clusterer = clusterer;
    this.vocabulary = vocabulary;
    assembly = clusterer.assemble(vocabulary, links);
  }

  /** The clusters. A value that is alone is in none. */
  public Clusters clusters() {
    return assembly.clusters();
  }

  /**
   * The evidence that put a variant in its cluster, as a sentence.
   *
   * @throws IllegalArgumentException if the value is no cluster's variant
   */
  public String why(String variant) {
    String canonical = clusters().canonical(variant);
    if (canonical.equals(variant)) {
      throw new IllegalArgumentException("\"" + variant + "\" is no cluster's variant");
    }
    return assembly.reason(variant, canonical).evidence().get();
  }

  /** The proximity graph of any text among the vocabulary's terms. */
  public synchronized ProximityGraph proximityGraph(String value) throws IOException {
    return overlapsWith(value).graph();
  }

  /** The border in that graph: GPC's for that method, and otherwise CLOSS's. */
  public Border border(String value) throws IOException {
    return clusterer.border(proximityGraph(value));
  }

  private BagTable.Overlaps overlapsWith(String value) throws IOException {
    if (overlaps == null) {
      overlaps =
          new BagTable(vocabulary.terms(), clusterer.gramSize(), Checkpoint.INTERRUPTS)
              .newOverlaps();
    }
    return overlaps.with(value);
  }
}
