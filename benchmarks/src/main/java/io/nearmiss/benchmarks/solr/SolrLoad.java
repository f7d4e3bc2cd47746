package io.nearmiss.benchmarks.solr;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.http.Siege;
import io.nearmiss.sidecar.SidecarPostingsFormat;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;

/**
 * A {@link Siege} of a SolrCloud node on loopback that has the plugin. The first run makes a
 * collection of the sentences.
 *
 * <pre>SolrLoad DATA_DIR PORT SHARDS SECONDS [REGEX_OF_KINDS]</pre>
 */
public final class SolrLoad {
  private SolrLoad() {}

  /** Prints the statuses of each kind of request. */
  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException {
    if (args.length < 4) {
      throw new IllegalArgumentException("the arguments are DATA_DIR PORT SHARDS SECONDS [REGEX]");
    }
    List<String> sentences = DataSets.fromArguments(args).sentences();
    LocalSolr solr = new LocalSolr(Integer.parseInt(args[1]));
    String collection = "sentences-" + args[2];
    if (!solr.has(collection)) {
      solr.load(collection, Integer.parseInt(args[2]), sentences, true, SidecarPostingsFormat.NAME);
    }
    new Siege(solr.http(), collection, seed -> new CostlyRequests(sentences, seed))
        .run(Integer.parseInt(args[3]), args.length > 4 ? args[4] : ".*");
  }
}
