package io.nearmiss.examples.servers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchQuery;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.suggest.Suggester;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.examples.servers.TestServer.Reply;
import io.nearmiss.sidecar.SidecarPostingsFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Holds a plugin on two real nodes to one Lucene index. .ci/plugin starts the first, and runs it.
 */
@EnabledIfSystemProperty(named = "nearmiss.server", matches = ".+")
class SearchServerTest {
  private static final TestServer FIRST = TestServer.node(1);
  private static final TestServer SECOND = TestServer.node(2);
  private static final String SIDECARS = ", 'index.nearmiss.sidecars': ['name', 'name:match']";
  private static final String[] SYLLABLES = "an ber cal do el fin gar ho is jun ka lor".split(" ");

  private final Random random = new Random(1);

  @BeforeAll
  static void startTheSecondNode() throws Exception {
    // A shard that is being moved has files on both nodes.
    FIRST.set("cluster.routing.rebalance.enable", "'none'");
    SECOND.control("start");
  }

  @AfterAll
  static void noHeapStaysCharged() throws Exception {
    List<String> charged = List.of();
    for (int tries = 0; tries < 100 && !charged.equals(List.of("0", "0")); tries++) {
      Thread.sleep(100);
      charged =
          FIRST.ok("GET", "_nodes/stats/breaker", "").all(".*/nearmiss/estimated_size_in_bytes");
    }
    assertEquals(List.of("0", "0"), charged);
  }

  private String name() {
    return Stream.of(2, 0, 3)
        .map(
            n ->
                n == 0
                    ? " "
                    : random
                        .ints(n, 0, SYLLABLES.length)
                        .mapToObj(i -> SYLLABLES[i])
                        .collect(Collectors.joining()))
        .collect(Collectors.joining());
  }

  private Map<String, String> names(int count) {
    Map<String, String> names = new TreeMap<>();
    IntStream.range(0, count).forEach(id -> names.put("" + id, name()));
    return names;
  }

  private static Map<String, String> documents(Map<String, String> names) {
    Map<String, String> documents = new TreeMap<>();
    names.forEach((id, name) -> documents.put(id, name == null ? null : "{'name':'" + name + "'}"));
    return documents;
  }

  private static String near(String text, String options) {
    return "{'nearmiss':{'name':{'value':'" + text + "'," + options + "}}}";
  }

  /** Compares hits, scores and suggestions with those of one Lucene index of some names. */
  private void assertLikeOneIndex(
      TestServer server, String index, Map<String, String> names, boolean suggests)
      throws Exception {
    try (Directory directory = new ByteBuffersDirectory();
        Analyzer analyzer = new StandardAnalyzer();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
      for (var each : names.entrySet()) {
        Document document = new Document();
        document.add(new StringField("id", each.getKey(), Store.YES));
        document.add(new StringField("name", each.getValue(), Store.NO));
        document.add(new TextField("words", each.getValue(), Store.NO));
        writer.addDocument(document);
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        IndexSearcher one = new IndexSearcher(reader);
        for (int i = 0; i < 5; i++) {
          String text = name().replaceFirst("[aeiou]", "y");
          assertEquals(
              scores(one, DIndexQuery.within("name", text, 5)),
              server.hits(index, near(text, "'radius':5")));
          assertEquals(
              scores(one, DIndexQuery.nearest("name", text, 6)),
              server.hits(index, near(text, "'nearest':6")));
          assertEquals(
              scores(one, new MatchQuery(MatchFields.of("name"), List.of(text), 3)),
              server.hits(index, near(text, "'best':3")));
          assertEquals(
              scores(
                      one,
                      new TextQueryBuilder(analyzer)
                          .withField("words", 1)
                          .withEverySpelling()
                          .anyWords(text))
                  .keySet(),
              server
                  .hits(
                      index,
                      "{'nearmiss_text':{'query':'"
                          + text
                          + "','fields':'words','spellings':'every'}}")
                  .keySet());
          if (suggests) {
            String word = text.split(" ", -1)[0];
            assertEquals(
                new Suggester(new TermSearcher(reader, "words"))
                    .suggest(word, 5).stream().map(Neighbor::term).toList(),
                suggestions(server, index, "words", word));
          }
        }
      }
    }
  }

  private static List<String> suggestions(
      TestServer server, String index, String field, String word) throws Exception {
    String suggest =
        "{'size':0,'suggest':{'text':'" + word + "','s':{'nearmiss':{'field':'" + field + "'}}}}";
    return server.ok("POST", index + "/_search", suggest).all("/suggest/s/0/options/.*/text");
  }

  private static Map<String, Float> scores(IndexSearcher searcher, Query query) throws IOException {
    Map<String, Float> scores = new TreeMap<>();
    for (ScoreDoc hit : searcher.search(query, 5000).scoreDocs) {
      scores.put(searcher.storedFields().document(hit.doc).get("id"), hit.score);
    }
    return scores;
  }

  private void update(String index, Map<String, String> names) throws Exception {
    Map<String, String> changes = new TreeMap<>();
    for (int i = 0; i < 200; i++) {
      changes.put("" + random.nextInt(2000), i % 3 == 0 ? null : name());
    }
    FIRST.write(index, documents(changes));
    names.putAll(changes);
    names.values().removeIf(Objects::isNull);
  }

  @Test
  void shardsAndReplicasAnswerAsOneIndexUnderUpdatesAndAcrossARestart() throws Exception {
    Map<String, String> names = names(1500);
    FIRST.create("people", 3, 1, SIDECARS);
    FIRST.awaitGreen("people");
    FIRST.write("people", documents(names));
    assertLikeOneIndex(FIRST, "people", names, true);
    update("people", names);
    assertLikeOneIndex(SECOND, "people", names, true);
    SECOND.control("stop");
    try {
      update("people", names);
      assertLikeOneIndex(FIRST, "people", names, true);
    } finally {
      SECOND.control("start");
    }
    FIRST.awaitGreen("people");
    update("people", names);
    assertLikeOneIndex(SECOND, "people?preference=_only_local", names, false);
  }

  /** The folders of an index's shards in which a committed file names the side-cars' format. */
  static long shardsWithSidecars(String index) throws Exception {
    FIRST.ok("POST", index + "/_flush?force", "");
    String uuid =
        FIRST.ok("GET", index + "/_settings", "").at("/" + index + "/settings/index/uuid");
    long shards = 0;
    for (Path node : List.of(TestServer.HOME.resolve("node1"), TestServer.HOME.resolve("node2"))) {
      for (int shard = 0; shard < 2; shard++) {
        Path folder =
            node.resolve(
                (TestServer.IS_OPENSEARCH ? "data/nodes/0" : "data")
                    + "/indices/"
                    + uuid
                    + "/"
                    + shard
                    + "/index");
        shards += Files.isDirectory(folder) && hasSidecars(folder) ? 1 : 0;
      }
    }
    return shards;
  }

  private static boolean hasSidecars(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        if (new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1)
            .contains(SidecarPostingsFormat.NAME)) {
          return true;
        }
      }
    }
    return false;
  }

  private static void reopen(String index, String sidecars) throws Exception {
    FIRST.ok("POST", index + "/_close", "");
    FIRST.ok("PUT", index + "/_settings", "{'index.nearmiss.sidecars':" + sidecars + "}");
    FIRST.ok("POST", index + "/_open", "");
    FIRST.awaitGreen(index);
  }

  @Test
  void sidecarsComeWithAForcedMergeSurviveASnapshotAndGoAgain() throws Exception {
    Map<String, String> names = names(500);
    FIRST.create("kept", 2, 0, "");
    FIRST.write("kept", documents(names));
    FIRST.ok("POST", "kept/_forcemerge?max_num_segments=1", "");
    reopen("kept", "['name']");
    assertEquals(0, shardsWithSidecars("kept"));
    FIRST.ok("POST", "kept/_forcemerge?max_num_segments=1", "");
    FIRST.ok("PUT", "_snapshot/backup", "{'type':'fs','settings':{'location':'backup'}}");
    FIRST.ok(
        "PUT",
        "_snapshot/backup/one?wait_for_completion=true",
        "{'indices':'kept','include_global_state':false}");
    FIRST.ok(
        "POST",
        "_snapshot/backup/one/_restore?wait_for_completion=true",
        "{'rename_pattern':'kept','rename_replacement':'restored'}");
    FIRST.awaitGreen("restored");
    assertEquals(2, shardsWithSidecars("restored"));
    assertLikeOneIndex(FIRST, "restored", names, false);
    reopen("restored", "[]");
    FIRST.ok("POST", "restored/_forcemerge?max_num_segments=1", "");
    reopen("restored", "null");
    assertEquals(0, shardsWithSidecars("restored"));
    assertLikeOneIndex(FIRST, "restored", names, false);
  }

  /** Indexes names of which every second is hidden, and returns the others. */
  private Map<String, String> halfHidden(String index) throws Exception {
    Map<String, String> visible = new TreeMap<>();
    Map<String, String> documents = new TreeMap<>();
    names(800)
        .forEach(
            (id, name) -> {
              boolean isHidden = Integer.parseInt(id) % 2 == 0;
              documents.put(
                  id,
                  "{'name':'%s','secret':'swordfish','hidden':'%s'}"
                      .formatted(name, isHidden ? "yes" : "no"));
              if (!isHidden) {
                visible.put(id, name);
              }
            });
    FIRST.create(index, 2, 0, SIDECARS.replace("]", ",'secret']"));
    FIRST.write(index, documents);
    return visible;
  }

  @Test
  void whatDoesNotFitTheHeapIsBuiltIntoFilesThatGoWithTheIndex() throws Exception {
    FIRST.set("nearmiss.cache_size", "'0b'");
    try {
      Map<String, String> names = names(3000);
      FIRST.create("filed", 1, 0, ", 'index.routing.allocation.require._name': 'node1'");
      FIRST.write("filed", documents(names));
      FIRST.ok("POST", "filed/_forcemerge?max_num_segments=1", "");
      FIRST.ok("POST", "filed/_refresh", "");
      long before = cacheFigure("file_bytes");
      assertLikeOneIndex(FIRST, "filed", names, true);
      await(
          () -> cacheFigure("pending_builds") == 0 && cacheFigure("file_bytes") > before + 100_000);
      assertLikeOneIndex(FIRST, "filed", names, true);
      FIRST.ok("DELETE", "filed", "");
      await(() -> cacheFigure("file_bytes") <= before);
    } finally {
      FIRST.set("nearmiss.cache_size", "null");
    }
  }

  private static long cacheFigure(String name) throws Exception {
    return Long.parseLong(FIRST.ok("GET", "_nearmiss/cache", "").at("/" + name));
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertTrue(tries < 300, "waited in vain");
      Thread.sleep(100);
    }
  }

  @Test
  void theCachesFiguresNeedTheRightToMonitor() throws Exception {
    assumeTrue(!TestServer.IS_OPENSEARCH);
    assertEquals(
        403, new TestServer(1, "clerk", List.of()).send("GET", "_nearmiss/cache", "").status());
  }

  @Test
  void hiddenDocumentsAndFieldsHaveNoPartInAnyAnswer() throws Exception {
    Map<String, String> visible = halfHidden("guarded");
    // What an unrestricted user has left in the caches must not show either.
    FIRST.hits("guarded", near("anber caldoel", "'best':3"));
    TestServer clerk = new TestServer(1, "clerk", List.of());
    assertLikeOneIndex(clerk, "guarded", visible, TestServer.IS_OPENSEARCH);
    for (String options : List.of("'radius':3", "'nearest':1", "'best':1", "'match':'any'")) {
      assertEquals(
          Map.of(), clerk.hits("guarded", near("swordfish", options).replace("name", "secret")));
    }
    if (TestServer.IS_OPENSEARCH) {
      assertEquals(List.of(), suggestions(clerk, "guarded", "secret", "swordfisk"));
    } else {
      assertEquals(List.of("swordfish"), suggestions(FIRST, "guarded", "secret", "swordfisk"));
      assertRefused(
          clerk,
          "guarded",
          "{'suggest':{'s':{'text':'a','nearmiss':{'field':'secret'}}}}",
          "document level security");
    }
  }

  @Test
  void whatCannotLeaveHiddenDocumentsOutIsRefused() throws Exception {
    assumeTrue(TestServer.IS_OPENSEARCH);
    halfHidden("guarded-too");
    assertRefused(FIRST, "guarded-too", query(near("anber", "'match':'most'")), "counts hits");
    var filtered =
        new TestServer(1, "admin", List.of("_opendistro_security_filter_level_dls_done"));
    assertRefused(filtered, "guarded-too", query(near("anber", "'nearest':1")), "filter-level");
  }

  @Test
  void nearestTermsFollowAliasFiltersRoutingAndAPointInTime() throws Exception {
    Map<String, String> visible = halfHidden("all");
    FIRST.ok("PUT", "all/_alias/some", "{'filter':{'term':{'hidden':'no'}}}");
    assertLikeOneIndex(SECOND, "some", visible, true);

    Map<String, String> routed = new TreeMap<>(visible);
    routed.keySet().retainAll(FIRST.hits("some?routing=1", "{'match_all':{}}").keySet());
    assertTrue(routed.size() < visible.size());
    assertLikeOneIndex(FIRST, "some?routing=1", routed, false);

    String nearest = near("zebra crossing", "'nearest':1");
    Map<String, Float> before = FIRST.hits("all", nearest);
    Reply opened =
        FIRST.ok(
            "POST",
            TestServer.IS_OPENSEARCH
                ? "all/_search/point_in_time?keep_alive=5m"
                : "all/_pit?keep_alive=5m",
            "");
    FIRST.write("all", Map.of("new", "{'name':'zebra crossing'}"));
    String atThatTime =
        "{'pit':{'id':'" + opened.all("/(pit_)?id").get(0) + "'},'query':" + nearest + "}";
    assertEquals(before, FIRST.ok("POST", "_search", atThatTime).scores());
    assertEquals(Map.of("new", 1f), FIRST.hits("all", nearest));
  }

  @Test
  void nearestRefusesIndicesThatNormaliseTheTextDifferently() throws Exception {
    String index =
        "{'settings':{'number_of_replicas':0},'mappings':{'properties':{'name':{'type':'keyword'%s}}}}";
    FIRST.ok("PUT", "cased", index.replace("%s", ""));
    FIRST.ok("PUT", "caseless", index.replace("%s", ",'normalizer':'lowercase'"));
    FIRST.write("cased", documents(Map.of("1", "jonathan")));
    FIRST.write("caseless", documents(Map.of("2", "Jonathan")));
    assertEquals(
        Map.of("1", 1f, "2", 1f), FIRST.hits("cased,caseless", near("jonathan", "'nearest':1")));
    FIRST.ok("PUT", "nameless", "{'settings':{'number_of_replicas':0}}");
    assertEquals(Map.of("2", 1f), FIRST.hits("caseless,nameless", near("Jonathan", "'nearest':1")));
    Reply refused =
        FIRST.send(
            "POST", "cased,caseless/_search", "{'query':" + near("Jonathan", "'nearest':1") + "}");
    assertEquals(400, refused.status(), refused.body());
    assertTrue(refused.body().contains("normalise"), refused.body());
  }

  @Test
  void aPreFilterSeesTheFieldsThatTheRequestDefinesOrIsRefused() throws Exception {
    FIRST.ok(
        "PUT",
        "loose",
        "{'settings':{'number_of_replicas':0},'mappings':{'dynamic':false,'properties':{'name':{'type':'keyword'}}}}");
    FIRST.write(
        "loose",
        Map.of("1", "{'name':'jonathon','extra':'a'}", "2", "{'name':'jonathan','extra':'b'}"));
    String fields =
        TestServer.IS_OPENSEARCH
            ? "'derived':{'extra':{'type':'keyword','script':'unused'}}"
            : "'runtime_mappings':{'extra':{'type':'keyword'}}";
    String query = near("jonathan", "'nearest':1,'pre_filter':{'term':{'extra':'a'}}");
    Reply reply = FIRST.send("POST", "loose/_search", "{" + fields + ",'query':" + query + "}");
    if (TestServer.IS_OPENSEARCH) {
      assertTrue(reply.status() == 400 && reply.body().contains("pre_filter"), reply.body());
    } else {
      assertEquals(Map.of("1", 0.5f), reply.scores(), reply.body());
    }
  }

  @Test
  void theQueriesWorkInsideOthersAndAreHighlightedAndExplained() throws Exception {
    FIRST.ok(
        "PUT",
        "teams",
        """
        {'settings': {'number_of_shards': 2, 'number_of_replicas': 0}, 'mappings': {'properties': {
          'name': {'type': 'keyword'}, 'players': {'type': 'nested', 'properties': {'name': {'type': 'keyword'}}}}}}
        """);
    FIRST.write(
        "teams",
        Map.of(
            "1",
            "{'name':'red rovers','players':{'name':'ann'}}",
            "2",
            "{'name':'wanderers','players':{'name':'bob'}}"));
    for (String options : List.of("'radius':1", "'nearest':1", "'best':1", "'match':'all'")) {
      String query = near("red rovars", options);
      for (String around :
          List.of(
              "{'bool':{'filter':%s}}",
              "{'function_score':{'query':%s,'weight':2}}", "{'constant_score':{'filter':%s}}")) {
        assertEquals(Set.of("1"), SECOND.hits("teams", around.formatted(query)).keySet(), query);
      }
      assertEquals(
          Set.of("2"), SECOND.hits("teams", "{'bool':{'must_not':" + query + "}}").keySet());
      Reply marked =
          FIRST.ok(
              "POST",
              "teams/_search?search_type=dfs_query_then_fetch",
              "{'profile':true,'highlight':{'fields':{'name':{}}},'query':" + query + "}");
      assertEquals("<em>red rovers</em>", marked.at("/hits/hits/0/highlight/name/0"), query);
      assertEquals(
          "true", FIRST.ok("POST", "teams/_explain/1", query(query)).at("/matched"), query);
    }
    String player =
        "{'nested':{'path':'players','query':{'nearmiss':{'players.name':{'value':'rob','nearest':1}}}}}";
    assertEquals(Set.of("2"), FIRST.hits("teams", player).keySet());
    String filtered =
        near("red rovers", "'nearest':1,'pre_filter':" + near("wonderers", "'nearest':1"));
    assertEquals(Set.of("2"), FIRST.hits("teams", filtered).keySet());
  }

  private static String query(String query) {
    return "{'query':" + query + "}";
  }

  private static void assertRefused(TestServer server, String index, String request, String cause)
      throws Exception {
    Reply reply = server.send("POST", index + "/_search", request);
    assertEquals(400, reply.status(), request + reply.body());
    assertTrue(reply.at("/error/root_cause/0/reason").contains(cause), reply.body());
  }

  @Test
  void aWrongRequestGetsA400ThatNamesTheCause() throws Exception {
    FIRST.create("strict", 2, 0, "");
    FIRST.write("strict", Map.of("1", "{'name':'ann','age':3}"));
    Map<String, String> causes = new HashMap<>();
    for (String kind : List.of("'radius':1", "'nearest':1", "'best':1", "'match':'all'")) {
      for (String field : List.of("_source", "_id", "_seq_no", "age")) {
        causes.put(near("ann", kind).replace("name", field), field);
      }
      causes.put(near("ann", kind + ",'colour':1"), "colour");
      causes.put(near("a".repeat(5000), kind), "max_query_length");
      assertEquals(
          Map.of(), FIRST.hits("strict", near("ann", kind).replace("name", "stored(name)")));
    }
    causes.put(near("ann", "'radius':-1"), "radius");
    causes.put(near("ann", "'radius':[1]"), "radius");
    causes.put(near("ann", "'nearest':5000"), "max_nearest");
    causes.put(near("ann", "'match':'some'"), "match");
    causes.put(near("ann", "'pre_filter':{'match_all':{}}"), "pre_filter");
    causes.put(near("ann", "'best':1").replace("name", "words"), "keyword");
    causes.put("{'nearmiss':{'name':{'radius':1}}}", "value");
    causes.put("{'nearmiss':{'name':'ann','radius':1}}", "radius");
    causes.put("{'nearmiss_match':{'values':'ann'}}", "values");
    String many =
        IntStream.range(0, 129)
            .mapToObj(i -> near("a" + i, "'radius':1"))
            .collect(Collectors.joining(","));
    causes.put("{'bool':{'should':[" + many + "]}}", "max_clauses");
    for (var wrong : causes.entrySet()) {
      assertRefused(FIRST, "strict", query(wrong.getKey()), wrong.getValue());
    }
    FIRST.set("search.allow_expensive_queries", "false");
    try {
      assertRefused(FIRST, "strict", query(near("ann", "'radius':1")), "allow_expensive_queries");
      assertRefused(FIRST, "strict", query(near("ann", "'nearest':1")), "allow_expensive_queries");
    } finally {
      FIRST.set("search.allow_expensive_queries", "null");
    }
  }

  private String longText() {
    return Stream.generate(this::name).limit(250).collect(Collectors.joining(" "));
  }

  @Test
  void aCostlySearchEndsAtItsTimeOutItsCapTheBreakerOrItsCancellation() throws Exception {
    Map<String, String> texts = new TreeMap<>();
    IntStream.range(0, 1500).forEach(id -> texts.put("" + id, "{'secret':'" + longText() + "'}"));
    FIRST.create("long", 1, 0, "");
    FIRST.write("long", texts);
    // As prefixes, all pairs of long texts are compared cell by cell, which takes minutes in all.
    for (String kind : List.of("'radius':1000", "'nearest':1000")) {
      String costs = ",'as_you_type':true,'costs':'insert 2\\ndelete 3\\nsubstitute 2'";
      String clauses =
          Stream.generate(() -> near(longText(), kind + costs).replace("name", "secret"))
              .limit(16)
              .collect(Collectors.joining(","));
      String costly = query("{'bool':{'must_not':[" + clauses + "]}}");
      Reply late = FIRST.ok("POST", "long/_search?timeout=1ms", costly);
      assertEquals("true", late.at("/timed_out"), late.body());
      assertEquals(Map.of(), late.scores());

      FIRST.set("nearmiss.max_millis", "1");
      try {
        assertRefused(FIRST, "long", costly, "max_millis");
        FIRST.set("nearmiss.max_millis", "200000");
        assertCancellable(costly);
      } finally {
        FIRST.set("nearmiss.max_millis", "null");
      }
    }
    FIRST.set("breaker.nearmiss.limit", "'1kb'");
    try {
      Reply broken =
          FIRST.send(
              "POST",
              "long/_search",
              query(near("a", "'nearest':1000,'as_you_type':true").replace("name", "secret")));
      assertEquals(429, broken.status(), broken.body());
    } finally {
      FIRST.set("breaker.nearmiss.limit", "null");
    }
  }

  private static void assertCancellable(String request) throws Exception {
    ExecutorService client = Executors.newSingleThreadExecutor();
    try {
      Future<Reply> reply = client.submit(() -> FIRST.send("POST", "long/_search", request));
      while (!reply.isDone()) {
        Thread.sleep(500);
        FIRST.send("POST", "_tasks/_cancel?actions=indices:data/read/search", "");
      }
      assertNotEquals(200, reply.get().status(), reply.get().body());
      assertTrue(reply.get().body().contains("cancel"), reply.get().body());
    } finally {
      client.shutdownNow();
    }
  }
}
