package io.nearmiss.solr;

import io.nearmiss.cli.solr.SolrCollection;
import io.nearmiss.dindex.Neighbor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.solr.SolrTestCaseJ4;
import org.apache.solr.client.solrj.SolrRequest;
import org.apache.solr.client.solrj.request.CollectionAdminRequest;
import org.apache.solr.client.solrj.request.QueryRequest;
import org.apache.solr.client.solrj.request.UpdateRequest;
import org.apache.solr.client.solrj.response.QueryResponse;
import org.apache.solr.cloud.SolrCloudTestCase;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrInputDocument;
import org.junit.BeforeClass;

/** Two nodes on loopback, and ways to ask a collection on them. */
@SolrTestCaseJ4.SuppressSSL
@LuceneTestCase.SuppressCodecs({"SimpleText", "Direct"})
public abstract class CloudTestCase extends SolrCloudTestCase {
  @BeforeClass
  public static void startNodes() throws Exception {
    configureCluster(2).configure();
  }

  /** A collection with a config set of its own. */
  record Collection(String name) {
    static Collection create(String name, int shards, int replicas, Map<String, String> settings)
        throws Exception {
      cluster.uploadConfigSet(Path.of(CloudTestCase.class.getResource("/configset").toURI()), name);
      CollectionAdminRequest.createCollection(name, name, shards, replicas)
          .setProperties(settings)
          .process(cluster.getSolrClient());
      cluster.waitForActiveCollection(name, shards, shards * replicas);
      return new Collection(name);
    }

    void add(List<SolrInputDocument> documents) throws Exception {
      new UpdateRequest().add(documents).commit(cluster.getSolrClient(), name);
    }

    /** Adds documents whose ids are their values. */
    void add(String field, String... values) throws Exception {
      List<SolrInputDocument> documents = new ArrayList<>();
      for (String value : values) {
        documents.add(new SolrInputDocument("id", value, field, value));
      }
      add(documents);
    }

    QueryResponse ask(String handler, String... params) throws Exception {
      QueryRequest request = new QueryRequest(params(params), SolrRequest.METHOD.POST);
      request.setPath(handler);
      return request.process(cluster.getSolrClient(), name);
    }

    QueryResponse select(String... params) throws Exception {
      return ask("/select", params);
    }

    List<String> ids(String... params) throws Exception {
      return select(params).getResults().stream().map(hit -> (String) hit.get("id")).toList();
    }

    /** The list of terms that the handler returns under a key. */
    List<Neighbor> terms(String key, String... params) throws Exception {
      List<Neighbor> terms = new ArrayList<>();
      for (Object each : (List<?>) ask("/nearmiss", params).getResponse().get(key)) {
        Map<?, ?> row = (Map<?, ?>) each;
        terms.add(
            new Neighbor(
                (String) row.get("term"), (Integer) row.get("distance"), (Long) row.get("count")));
      }
      return terms;
    }

    void assertRefused(String cause, String handler, String... params) {
      SolrException refusal = expectThrows(SolrException.class, () -> ask(handler, params));
      assertEquals(refusal.getMessage(), 400, refusal.code());
      assertTrue(refusal.getMessage(), refusal.getMessage().contains(cause));
    }

    String url() {
      return cluster.getJettySolrRunner(0).getBaseUrl() + "/" + name;
    }

    SolrCollection client() {
      return new SolrCollection(url(), null);
    }
  }
}
