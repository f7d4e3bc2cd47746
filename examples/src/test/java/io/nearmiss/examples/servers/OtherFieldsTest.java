package io.nearmiss.examples.servers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.nearmiss.examples.servers.TestServer.Reply;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A plugin beside fields of vectors and hidden fields, on a real node that .ci/plugin starts. */
@EnabledIfSystemProperty(named = "nearmiss.server", matches = ".+")
class OtherFieldsTest {
  private static final TestServer NODE = TestServer.node(1);

  @Test
  void sidecarsAndVectorsAreWrittenMergedAndSearchedInOneIndex() throws Exception {
    boolean isKnn = TestServer.IS_OPENSEARCH;
    assumeTrue(!isKnn || Files.isDirectory(TestServer.HOME.resolve("plugins/opensearch-knn")));
    NODE.ok(
        "PUT",
        "places",
        """
        {'settings': {'number_of_replicas': 0, 'index.nearmiss.sidecars': ['name', 'name:match'] %s},
         'mappings': {'properties': {'name': {'type': 'keyword'}, 'at': %s}}}
        """
            .formatted(
                isKnn ? ", 'index.knn': true" : "",
                isKnn
                    ? "{'type':'knn_vector','dimension':2,'method':{'name':'hnsw','engine':'lucene'}}"
                    : "{'type':'dense_vector','dims':2,'similarity':'l2_norm'}"));
    NODE.write(
        "places", Map.of("1", "{'name':'boston','at':[0,0]}", "2", "{'name':'austin','at':[9,9]}"));
    NODE.write("places", Map.of("3", "{'name':'bolton','at':[5,5]}"));
    NODE.ok("POST", "places/_forcemerge?max_num_segments=1", "");
    NODE.ok("POST", "places/_close", "");
    NODE.ok("POST", "places/_open", "");
    NODE.awaitGreen("places");
    assertEquals(1, SearchServerTest.shardsWithSidecars("places"));

    String nearest = "{'nearmiss':{'name':{'value':'boslon','nearest':2}}}";
    String knn =
        isKnn
            ? "{'knn':{'at':{'vector':[8,8],'k':1,'filter':%s}}}"
            : "{'knn':{'field':'at','query_vector':[8,8],'k':1,'num_candidates':3,'filter':%s}}";
    assertEquals(Set.of("2"), NODE.hits("places", knn.formatted("{'match_all':{}}")).keySet());
    assertEquals(
        Set.of("3"), NODE.hits("places", knn.formatted("{'nearmiss':{'name':'boslon'}}")).keySet());
    assertEquals(Set.of("3"), NODE.hits("places", knn.formatted(nearest)).keySet());
    Reply stored = NODE.ok("GET", "places/_doc/3", "");
    assertEquals(2, stored.all("/_source/at/.*").size(), stored.body());
  }

  @Test
  void aHiddenFieldHasNoPartInTheScoreOfARecord() throws Exception {
    NODE.create("guarded-records", 1, 0, "");
    NODE.write(
        "guarded-records",
        Map.of(
            "1",
            "{'name':'ann lee','secret':'swordfish'}",
            "2",
            "{'name':'ann leek','secret':'tuna'}"));
    NODE.create("open-records", 1, 0, "");
    NODE.write("open-records", Map.of("1", "{'name':'ann lee'}", "2", "{'name':'ann leek'}"));
    String match = "{'nearmiss_match':{'values':{'name':'ann le','secret':'swordfish'},'best':2}}";
    Map<String, Float> withoutSecret = NODE.hits("open-records", match);
    assertEquals(Set.of("1", "2"), withoutSecret.keySet());
    // This also fills the cache. OpenSearch's stand-in hides the field from every user.
    if (!TestServer.IS_OPENSEARCH) {
      assertNotEquals(withoutSecret, NODE.hits("guarded-records", match));
    }
    assertEquals(
        withoutSecret, new TestServer(1, "clerk", List.of()).hits("guarded-records", match));
  }
}
