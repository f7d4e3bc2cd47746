package io.nearmiss.solr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.solr.client.solrj.SolrClient;
import org.apache.solr.client.solrj.SolrRequest;
import org.apache.solr.client.solrj.request.CollectionAdminRequest;
import org.apache.solr.client.solrj.request.GenericSolrRequest;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.cloud.Replica;
import org.apache.solr.common.util.TimeSource;
import org.apache.solr.embedded.JettySolrRunner;
import org.apache.solr.util.TimeOut;
import org.junit.BeforeClass;
import org.junit.Test;

public class PublishingTest extends CloudTestCase {
  private static final List<String> QUERIES =
      List.of("published:receive", "{!nearmiss f=text match=all typos=0 expand=true}receive");
  private static Collection mail;

  @BeforeClass
  public static void fill() throws Exception {
    mail = Collection.create("mail", 2, 2, Map.of("maxBytes", "4000000"));
    mail.add("text", "receive", "recieve", "receeve");
  }

  private static Cluster receiveAnd(String variant) {
    return new Cluster("receive", 9, List.of(new Variant(variant, 1, 1, Kind.TYPO)));
  }

  private static void publish(List<Cluster> clusters) throws Exception {
    mail.client().publish("text", new Clusters(clusters));
  }

  private static Object inForce(Replica replica, String key) {
    try (SolrClient core = getHttpSolrClient(replica.getCoreUrl())) {
      return core.request(
              new GenericSolrRequest(
                  SolrRequest.METHOD.GET, ClustersHandler.PATH, params("f", "text")))
          .get(key);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  private static void assertEveryReplicaFinds(String... ids) throws Exception {
    List<Replica> replicas = getCollectionState("mail").getReplicas();
    new TimeOut(20, TimeUnit.SECONDS, TimeSource.NANO_TIME)
        .waitFor(
            "the replicas still differ",
            () -> replicas.stream().map(r -> inForce(r, "version")).distinct().count() == 1);
    for (String query : QUERIES) {
      for (var node : cluster.getJettySolrRunners()) {
        String preference = "replica.location:" + node.getBaseUrl();
        assertEquals(
            query, Set.of(ids), Set.copyOf(mail.ids("q", query, "shards.preference", preference)));
      }
    }
  }

  @Test
  public void clustersTakeEffectOnEveryReplicaWithNoReloadOrCommit() throws Exception {
    publish(List.of());
    assertEveryReplicaFinds("receive");
    publish(List.of(receiveAnd("recieve")));
    assertEveryReplicaFinds("receive", "recieve");
    publish(List.of(receiveAnd("receeve")));
    assertEveryReplicaFinds("receive", "receeve");
  }

  @Test
  public void clustersTooLargeForOneZooKeeperNodeSurviveAReloadAndLeaveNothingBehind()
      throws Exception {
    Random random = new Random(1);
    List<Cluster> many = new ArrayList<>(List.of(receiveAnd("recieve")));
    for (int i = 0; i < 8000; i++) {
      Variant variant = new Variant(noise(random), 1, 1, Kind.TYPO);
      many.add(new Cluster(noise(random), 2, List.of(variant)));
    }
    publish(many);
    assertTrue(storedFiles() > 3);
    CollectionAdminRequest.reloadCollection("mail").process(cluster.getSolrClient());
    assertEveryReplicaFinds("receive", "recieve");
    publish(List.of());
    assertEquals(2, storedFiles());
  }

  private static String noise(Random random) {
    return new String(random.ints(120, '0', 'z').toArray(), 0, 120);
  }

  private static long storedFiles() throws Exception {
    return zkClient().getChildren("/configs/mail", null, true).stream()
        .filter(name -> name.startsWith("_nearmiss_text."))
        .count();
  }

  @Test
  public void aBadFileIsRefusedAndTheClustersInForceStay() throws Exception {
    publish(List.of(receiveAnd("recieve")));
    assertRefused("line 2", "nearmiss clusters 1\nvariant\ta\n");
    assertRefused("not UTF-8", "nearmiss clusters 1\ncluster\tcafé\t1\n");
    assertRefused("maxBytes of 4000000", "#".repeat(4_000_001));
    mail.assertRefused("as the body", ClustersHandler.PATH, "f", "text");
    assertEveryReplicaFinds("receive", "recieve");
  }

  private static void assertRefused(String cause, String file) throws Exception {
    var request =
        new GenericSolrRequest(SolrRequest.METHOD.POST, ClustersHandler.PATH, params("f", "text"))
            .withContent(file.getBytes(ISO_8859_1), "text/plain");
    try (SolrClient client = getHttpSolrClient(mail.url())) {
      SolrException refusal = expectThrows(SolrException.class, () -> client.request(request));
      assertEquals(400, refusal.code());
      assertTrue(refusal.getMessage(), refusal.getMessage().contains(cause));
    }
  }

  @Test
  public void underDefTypeExpandIsSolrsOwnParameter() throws Exception {
    publish(List.of(receiveAnd("recieve")));
    assertEveryReplicaFinds("receive", "recieve");
    String search = "defType=nearmiss&f=text&match=all&typos=0&q=receive&";
    assertEquals(2, mail.ids((search + "nearmiss.expand=true").split("[&=]")).size());
    assertEquals(1, mail.ids((search + "expand=true&expand.field=group").split("[&=]")).size());
  }

  @Test
  public void anAliasGetsTheClustersInEachOfItsCollections() throws Exception {
    Collection archive = Collection.create("archive", 1, 1, Map.of());
    CollectionAdminRequest.createAlias("both", "archive,mail").process(cluster.getSolrClient());
    Collection both = new Collection("both");
    publish(List.of());
    both.assertRefused("archive, mail", ClustersHandler.PATH, "f", "text");
    both.client().publish("text", new Clusters(List.of(receiveAnd("receeve"))));
    assertEveryReplicaFinds("receive", "receeve");
    assertEquals(1, inForce(getCollectionState(archive.name()).getReplicas().get(0), "clusters"));
  }

  @Test
  public void aCoordinatorNodeServesACollectionThatHasClusters() throws Exception {
    publish(List.of(receiveAnd("recieve")));
    assertEveryReplicaFinds("receive", "recieve");
    System.setProperty("solr.node.roles", "coordinator:on,data:off");
    JettySolrRunner coordinator = cluster.startJettySolrRunner();
    System.clearProperty("solr.node.roles");
    try (SolrClient client = getHttpSolrClient(coordinator.getBaseUrl().toString())) {
      for (String query : List.of(QUERIES.get(1), "{!nearmiss f=text nearest=2}receive")) {
        assertEquals(2, client.query("mail", params("q", query)).getResults().getNumFound());
      }
    } finally {
      cluster.waitForJettyToStop(cluster.stopJettySolrRunner(coordinator));
    }
  }

  @Test
  public void aFieldsNameCannotLeadOutOfTheConfigSet() throws Exception {
    mail.client().publish("../../x_s", new Clusters(List.of()));
    assertTrue(zkClient().exists("/configs/mail/_nearmiss_..%2F..%2Fx_s.head", true));
  }
}
