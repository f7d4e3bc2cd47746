package io.nearmiss.examples.clustering;

import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clustering;
import io.nearmiss.closs.Decisions;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Suggestion;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.closs.gram.BagSearcher;
import io.nearmiss.closs.gram.BagSection;
import io.nearmiss.closs.gram.OverlapQuery;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Clusters the values of an index's field, reviews the result, and looks at their q-grams. */
public final class ClusterCities {
  private static final Map<String, Integer> ORDERS =
      Map.of(
          "Philadelphia", 120,
          "philadelphia ", 4,
          "Philladelphia", 1,
          "Philly", 9,
          "São Paulo", 30,
          "Sao Paulo", 12,
          "Austin", 80,
          "Boston", 95);

  private ClusterCities() {}

  /** Runs the example. */
  public static void main(String[] args) throws IOException {
    run(System.out);
  }

  static void run(PrintStream out) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig();
    config.setCodec(new SidecarCodec().with("city", BagSection.BIGRAMS));
    try (Directory directory = new ByteBuffersDirectory();
        IndexWriter writer = new IndexWriter(directory, config)) {
      for (Map.Entry<String, Integer> city : ORDERS.entrySet()) {
        for (int order = 0; order < city.getValue(); order++) {
          writer.addDocument(List.of(new StringField("city", city.getKey(), Field.Store.NO)));
        }
      }
      try (IndexReader reader = DirectoryReader.open(writer)) {
        cluster(reader, out);
        overlap(reader, out);
      }
    }
  }

  private static void cluster(IndexReader reader, PrintStream out) throws IOException {
    Vocabulary cities = Vocabulary.of(new TermSearcher(reader, "city"));
    Clustering found = new Clusterer().cluster(cities);
    for (Cluster cluster : found.clusters().list()) {
      out.println(cluster.terms());
    }
    for (Suggestion suggestion : found.suggestions()) {
      out.println(suggestion.variant() + " may be " + suggestion.canonical());
    }

    Decisions decisions = Decisions.builder().together("Philly", "Philadelphia").build();
    Clustering reviewed =
        new Clusterer()
            .withDecisions(decisions)
            .cluster(cities)
            .accepting(Set.of(Kind.PUNCTUATION));
    out.println(reviewed.clusters().canonical("Philly"));
    out.println(reviewed.clusters().canonical("Sao Paulo"));
  }

  private static void overlap(IndexReader reader, PrintStream out) throws IOException {
    BagSearcher bags = new BagSearcher(reader, "city");
    out.println(bags.proximityGraph("Boston"));
    out.println(bags.neighborhood("Bostin", 4));
    out.println(new IndexSearcher(reader).count(new OverlapQuery("city", "Bostin", 5)));
  }
}
