package io.nearmiss.solr;

import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.closs.server.TextOptions;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.text.TextQuery;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.sidecar.SidecarCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.solr.client.solrj.response.QueryResponse;
import org.apache.solr.common.SolrInputDocument;
import org.apache.solr.util.SolrPluginUtils;
import org.junit.BeforeClass;
import org.junit.Test;

public class SearchTest extends CloudTestCase {
  private static final String SYNTAX = "{!lucene}*:* OR ${f} \"";
  private static final String COSTS = "substitute 4\npair 0 O 1";
  private static Collection shop;

  @BeforeClass
  public static void fill() throws Exception {
    shop = Collection.create("shop", 2, 1, Map.of("maxTerms", "4"));
    shop.add("name", "pebble", "pebbly", "pobbly", "B0X", SYNTAX);
    shop.add("many_s", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l");
    shop.add(
        "text",
        "we receive mail",
        "a copper kettle",
        "kettle of copper",
        "marble stone",
        "marbel marbie",
        "wireless tea pot",
        "running shoes");
  }

  private static List<String> find(String query) throws Exception {
    return shop.ids("q", query);
  }

  @Test
  public void nearerTermsComeFirstAcrossShards() throws Exception {
    assertEquals(List.of("pebble", "pebbly", "pobbly"), find("{!nearmiss f=name}pebble"));
    assertEquals(List.of("pebble", "pebbly"), find("{!nearmiss f=name nearest=2}pebble"));
    assertEquals(List.of("pebble", "pebbly"), find("{!nearmiss f=name similarity=80%}pebble"));
    assertEquals(List.of("pebble"), find("{!nearmiss f=name similarity=85,5}pebble"));
  }

  @Test
  public void distancesFollowTheParameters() throws Exception {
    assertEquals(List.of(), find("{!nearmiss f=name radius=1}epbble"));
    assertEquals(List.of("pebble"), find("{!nearmiss f=name radius=1 transpositions=true}epbble"));
    assertEquals(List.of(), find("{!nearmiss f=name radius=1 prefixLength=1}rebble"));
    assertEquals(List.of("pobbly"), find("{!nearmiss f=name radius=0 asYouType=true}pob"));
    assertEquals(
        List.of("a copper kettle"),
        find("{!nearmiss f=text stored=true words=true radius=1}a shiny kettle"));
    assertEquals(
        List.of("B0X"), shop.ids("q", "{!nearmiss f=name radius=1 costs=$c}BOX", "c", COSTS));
    assertEquals(List.of(), shop.ids("q", "{!nearmiss f=name radius=1 costs=$c}BAX", "c", COSTS));
  }

  @Test
  public void theTextIsFoldedAsTheFieldsTermsAre() throws Exception {
    assertEquals(List.of("we receive mail"), find("{!nearmiss f=text radius=0}RECEIVE"));
    assertEquals(List.of(), find("{!nearmiss f=name radius=0}PEBBLE"));
  }

  @Test
  public void textQueriesAllowTyposInWords() throws Exception {
    assertEquals(List.of("a copper kettle"), find("{!nearmiss f=text match=phrase}coper kettle"));
    assertEquals(2, find("{!nearmiss f='text^2 name' match=all}coper kettle").size());
    assertEquals(3, find("{!nearmiss f=text match=any}coper mail").size());
    assertEquals(
        List.of("marble stone", "marbel marbie"), find("{!nearmiss f=text match=all}marble"));
    assertEquals(List.of("marble stone"), find("{!nearmiss f=text match=all typos=0}marble"));
    assertEquals(1, find("{!nearmiss f=text match=all}teapot").size());
    assertEquals(0, find("{!nearmiss f=text match=all splits=false}teapot").size());
    assertEquals(1, find("{!nearmiss f=text match=all asYouType=true}wirle").size());
    assertEquals(0, find("{!nearmiss f=stems match=all}runnign").size());
    assertEquals(1, find("{!nearmiss f=stems companion=stems:text match=all}runnign").size());
  }

  @Test
  public void textQueriesLieBetweenAnyAndAll() throws Exception {
    assertEquals(2, find("{!nearmiss f=text match=any mm=2}coper kettle mail").size());
    assertEquals(0, find("{!nearmiss f=text match=any mm=100%}coper kettle mail").size());
    assertEquals(0, find("{!nearmiss f=text match=phrase}ketle coper").size());
    assertEquals(
        List.of("kettle of copper"), find("{!nearmiss f=text match=phrase slop=1}ketle coper"));
  }

  @Test
  public void minimumShouldMatchIsReadAsSolrReadsIt() {
    for (String mm : List.of("3", "-2", "75%", "-25%", "100%", "2<-1 5<80%", "3 < 50% 7<-3")) {
      RequestOptions options = Parameters.asOptions(params("match", "any", "mm", mm));
      var builder = new TextQueryBuilder(new WhitespaceAnalyzer()).withField("f");
      BooleanQuery.Builder stock = new BooleanQuery.Builder();
      String text = "";
      for (char word = 'a'; word < 'm'; word++) {
        text += word + " ";
        stock.add(new TermQuery(new Term("f", "" + word)), BooleanClause.Occur.SHOULD);
        int least =
            SolrPluginUtils.setMinShouldMatch(stock.build(), mm).getMinimumNumberShouldMatch();
        var own = (TextQuery) TextOptions.query(text, builder, options, RequestCaps.DEFAULT);
        assertEquals(mm + " of " + text, Math.max(1, least), own.minimumShouldMatch());
      }
    }
  }

  @Test
  public void aTextFieldIsMatchedByItsWholeValues() throws Exception {
    assertEquals(List.of("wireless tea pot"), find("{!nearmiss f=text best=1}Teapot, wireles"));
    assertEquals(
        List.of("running shoes"), find("{!nearmiss f=name,text best=1 value.text='shoe runing'}"));
    assertEquals(List.of(), find("{!nearmiss f=unused_s best=1}pebble"));
    assertEquals(List.of(), find("{!nearmiss f=name best=1}"));
  }

  @Test
  public void everyKindOfQueryIsHighlighted() throws Exception {
    for (String kind :
        List.of("radius=2", "nearest=1", "match=all", "match=phrase", "match=any", "match=most")) {
      QueryResponse found = shop.select("q", "{!nearmiss f=text " + kind + "}recieve", "hl", "on");
      assertEquals(
          kind,
          Map.of("we receive mail", Map.of("text", List.of("we <em>receive</em> mail"))),
          found.getHighlighting());
      String query = "{!nearmiss f=text " + kind + "}recieve";
      for (String around : List.of("{!bool must=$n}", "{!boost b=2 v=$n}", "+{!v=$n} -id:x")) {
        assertEquals(
            kind + " in " + around,
            found.getHighlighting(),
            shop.select("q", around, "n", query, "hl", "on", "hl.fl", "text").getHighlighting());
      }
    }
  }

  @Test
  public void onlyWhatMatchedIsHighlighted() throws Exception {
    Collection tools = Collection.create("tools", 1, 1, Map.of());
    List<SolrInputDocument> documents = new ArrayList<>();
    for (int id = 0; id < 300; id++) {
      documents.add(new SolrInputDocument("id", "" + id, "text", id % 2 == 0 ? "mower" : "power"));
    }
    documents.add(new SolrInputDocument("id", "both", "text", "power mower"));
    documents.add(new SolrInputDocument("id", "stem", "text", "she runs"));
    documents.add(new SolrInputDocument("id", "twin", "text", "running"));
    tools.add(documents);
    String likely = "{!nearmiss f=text match=all spellings=likely}mower";
    assertEquals(151, tools.select("q", likely).getResults().getNumFound());
    String stemmed = "{!nearmiss f=stems companion=stems:text match=all}runnign";
    for (String around : List.of("%s", "{!bool must='%s'}")) {
      assertEquals(
          Map.of("both", Map.of("text", List.of("power <em>mower</em>"))),
          tools
              .select("q", around.formatted(likely), "fq", "id:both", "hl", "on", "hl.fl", "text")
              .getHighlighting());
      assertEquals(
          Map.of("stem", Map.of("stems", List.of("she <em>runs</em>"))),
          tools
              .select("q", around.formatted(stemmed), "fq", "id:stem", "hl", "on", "hl.fl", "stems")
              .getHighlighting());
    }
  }

  @Test
  public void aShardGoesByTheWordsOfTheWholeCollection() throws Exception {
    Collection apart = Collection.create("apart", 2, 1, Map.of());
    // The part of an id before "!" picks the shard.
    List<SolrInputDocument> documents = new ArrayList<>();
    for (int id = 0; id < 100; id++) {
      documents.add(new SolrInputDocument("id", "a!" + id, "text", "mower running"));
    }
    documents.add(new SolrInputDocument("id", "b!0", "text", "power runs"));
    apart.add(documents);
    assertEquals(1, apart.select("q", "*:*", "_route_", "b!").getResults().getNumFound());
    Map<String, Integer> hits =
        Map.of(
            "{!nearmiss f=stems companion=stems:text match=all}runnign", 101,
            "{!nearmiss f=text match=all spellings=likely}mower", 100);
    for (var query : hits.entrySet()) {
      long expected = query.getValue();
      assertEquals(expected, apart.select("q", query.getKey()).getResults().getNumFound());
      assertEquals(
          expected, apart.select("q", "*:*", "fq", query.getKey()).getResults().getNumFound());
    }
  }

  @Test
  public void filtersApplyBeforeTheNearestAreChosen() throws Exception {
    String nearest = "{!nearmiss f=name nearest=1}pebble";
    assertEquals(List.of("pebbly"), shop.ids("q", nearest, "fq", "-id:pebble"));
    assertEquals(List.of("pebble"), shop.ids("q", nearest, "fq", "{!collapse field=plain}"));
    assertEquals(
        List.of("pobbly"),
        shop.ids("q", nearest, "fq", "{!nearmiss f=name nearest=1 preFilter=-id:pebble}pobble"));
    assertEquals(
        List.of(), shop.ids("q", nearest.replace("}", " preFilter=''}"), "fq", "-id:pebble"));
    assertEquals(List.of("pebble"), shop.ids("q", "{!bool must=$n}", "n", nearest));
  }

  @Test
  public void aUsersTextIsNeverSyntax() throws Exception {
    String query = "{!nearmiss f=name radius=0 v=$typed}";
    assertEquals(List.of(SYNTAX), shop.ids("q", query, "typed", SYNTAX, "expandMacros", "false"));
    assertEquals(
        List.of(SYNTAX),
        shop.ids(
            "defType",
            "nearmiss",
            "f",
            "name",
            "nearest",
            "1",
            "q",
            SYNTAX,
            "expandMacros",
            "false"));
    assertEquals(
        List.of(new Neighbor(SYNTAX, 0, 1)), shop.terms("neighbors", "f", "name", "q", SYNTAX));
    assertEquals(List.of(), find("{!nearmiss f=text match=any}*:*"));
    assertEquals(List.of(), find("{!nearmiss f=many_s}"));
  }

  @Test
  public void wrongParametersAreRefusedWithTheirCause() {
    Map<String, String> causes =
        Map.ofEntries(
            Map.entry("radius=1", "f is missing"),
            Map.entry("f=nope", "the schema has no field \"nope\""),
            Map.entry("f=weight", "only string and text fields"),
            Map.entry("f=onlyDocValues stored=true", "is not stored"),
            Map.entry("f=name raduis=3", "\"raduis\" does not apply here"),
            Map.entry("f=name radius=-1", "radius must be a whole number"),
            Map.entry("f=name radius=1001", "above this server's maxRadius of 1000"),
            Map.entry("f=name similarity=0", "above this server's maxRadius"),
            Map.entry("f=name similarity=101", "from 0 to 100"),
            Map.entry("f=name similarity=1e999999", "must be a percentage"),
            Map.entry("f=name similarity=0.8", "write 80, or 0.8%"),
            Map.entry("f=name similarity=90 radius=1", "not both"),
            Map.entry("f=name nearest=0", "nearest must be a whole number from 1"),
            Map.entry("f=name nearest=1001", "maxNearest of 1000"),
            Map.entry("f=name nearest=1 weights=group", "int or long field"),
            Map.entry("f=name transpositions=maybe", "must be true or false"),
            Map.entry("f=name costs=words.clusters", "costs file: line 1"),
            Map.entry("f=name best=101", "best must be 100 at most"),
            Map.entry("f=name best=1 minConfidence=50", "from 0 to 1"),
            Map.entry("f=name best=1 value.grop=a", "\"value.grop\" does not apply"),
            Map.entry("f=name best=1 value.name=a", "not both"),
            Map.entry("f=name best=1 equal=unlisted", "storedOnlyFields"),
            Map.entry("f=stems best=1", "storedOnlyFields"),
            Map.entry("f=text match=some", "any, most, all or phrase"),
            Map.entry("f=text match=all mm=2", "any or most if mm is given"),
            Map.entry("f=text match=any slop=2", "phrase if slop is given"),
            Map.entry("f=text match=any mm=half", "such as 2, -1"),
            Map.entry("f=text match=any spellings=few", "auto, likely or every"),
            Map.entry("f=text match=all radius=1", "\"radius\" does not apply here"),
            Map.entry("f=text match=all typos=4", "maxTypos of 3"),
            Map.entry("f=text^x match=all", "optional boosts"),
            Map.entry("f=noPositions match=phrase", "without positions"));
    causes.forEach(
        (params, cause) ->
            shop.assertRefused(cause, "/select", "q", "{!nearmiss " + params + "}a b"));
    String tooLong = "x".repeat(4097);
    shop.assertRefused("maxQueryLength", "/select", "q", "{!nearmiss f=name}" + tooLong);
    shop.assertRefused("maxQueryLength", "/nearmiss", "f", "name", "q", tooLong);
    shop.assertRefused("q is missing", "/nearmiss", "f", "name");
    shop.assertRefused("q is missing", "/nearmiss", "f", "name", "action", "match");
    shop.assertRefused("value.x", "/nearmiss", "f", "name", "action", "match", "value.x", "a");
    shop.assertRefused("no document has", "/nearmiss", "f", "unused_s", "action", "terms");
    shop.assertRefused("action must be", "/nearmiss", "f", "name", "action", "dance");
    shop.assertRefused("maxTerms of 4", "/nearmiss", "f", "many_s", "q", "z");
    shop.assertRefused("maxTerms of 4", "/nearmiss", "f", "name", "action", "terms", "rows", "5");
    shop.assertRefused(
        "its own filters", "/select", "q", "{!nearmiss f=name nearest=1 preFilter=$q}a");
  }

  @Test
  public void aFieldThatIsOnlyStoredStaysUnsearchableUntilTheOperatorListsIt() throws Exception {
    String cause = "storedOnlyFields";
    shop.assertRefused(cause, "/select", "q", "{!nearmiss f=unlisted}a");
    shop.assertRefused(cause, "/select", "q", "{!nearmiss f=unlisted stored=true}a");
    shop.assertRefused(cause, "/nearmiss", "f", "unlisted", "action", "terms");
    assertEquals(List.of("pebble"), find("{!nearmiss f=onlyStored radius=0}pebble"));
  }

  @Test
  public void aTextFieldsStoredValuesStayHiddenUntilTheOperatorListsIt() throws Exception {
    String cause = "storedOnlyFields";
    shop.assertRefused(cause, "/select", "q", "{!nearmiss f=stems stored=true}a");
    shop.assertRefused(cause, "/nearmiss", "f", "stems", "stored", "true", "action", "terms");
    shop.assertRefused("no field", "/select", "q", "{!nearmiss f=stored(stems)}a");
    String[] asIfFromAPeer = {
      "isShard",
      "true",
      "nearmiss.ask.question",
      "",
      "nearmiss.ask.f",
      "stems",
      "nearmiss.ask.stored",
      "true"
    };
    shop.assertRefused(cause, "/nearmiss", asIfFromAPeer);
    assertEquals(List.of("pebble"), find("{!nearmiss f=plain stored=true radius=0}pebble"));
  }

  @Test
  public void aQuestionFromAnotherReleaseIsRefusedWithTheWayOut() {
    shop.assertRefused(
        "same release", "/nearmiss", "isShard", "true", "nearmiss.ask.topic", "TERMS");
  }

  @Test
  public void theHandlerRefusesMisspelledAndMisplacedParameters() throws Exception {
    for (String name : List.of("raduis", "Nearest", "prefixlength", "typos", "rows")) {
      shop.assertRefused(name + "\" does not apply", "/nearmiss", "f", "name", "q", "a", name, "1");
    }
    shop.assertRefused(
        "radius\" does not apply",
        "/nearmiss",
        "f",
        "name",
        "q",
        "a",
        "action",
        "suggest",
        "radius",
        "1");
    assertEquals(
        List.of(new Neighbor("pebbly", 1, 1)),
        shop.terms(
            "neighbors",
            "f",
            "name",
            "q",
            "pebble",
            "fq",
            "{!term f=id v=$word}",
            "word",
            "pebbly"));
  }

  @Test
  public void anEmptyTextMatchesNothingAndNeverMeetsACap() throws Exception {
    assertEquals(List.of(), find("{!nearmiss f=many_s nearest=1}"));
    assertEquals(List.of(), shop.terms("neighbors", "f", "many_s", "q", ""));
  }

  @Test
  public void anInvariantFilterOnTheHandlerJoinsThoseOfANearestQuery() throws Exception {
    for (int shards = 1; shards <= 2; shards++) {
      Collection guarded =
          Collection.create("guarded" + shards, shards, 1, Map.of("invariant", "fq"));
      guarded.add("name", "hidden", "ridden", "ridder");
      String nearest = "{!nearmiss f=name nearest=1}hidden";
      assertEquals(List.of("ridder"), guarded.ids("q", nearest, "fq", "-id:ridden"));
      assertEquals(List.of("ridden"), guarded.ids("q", "*:*", "fq", nearest));

      assertEquals(List.of("ridden"), guarded.ids("q", "{!nearmiss f=name best=1}hidden"));
    }
  }

  @Test
  public void dynamicWeightsMustBeInSomeShard() throws Exception {
    List<SolrInputDocument> orders = new ArrayList<>();
    for (int id = 0; id < 8; id++) {
      orders.add(new SolrInputDocument("id", "order" + id, "order_s", "kettle"));
    }
    orders.get(0).addField("sold_l", 100);
    shop.add(orders);
    String[] weighed = {"f", "order_s", "q", "kettle", "weights", "sold_l"};
    long inParts = 0;
    for (String shard : List.of("shard1", "shard2")) {
      // Requests go to any core, so some are taken by the one without weights.
      for (int i = 0; i < 4; i++) {
        assertEquals(List.of(new Neighbor("kettle", 0, 107)), shop.terms("neighbors", weighed));
      }
      String[] ofShard = {"f", "order_s", "q", "kettle", "weights", "sold_l", "shards", shard};
      inParts += shop.terms("neighbors", ofShard).get(0).count();
    }
    assertEquals(107, inParts);
    String cause = "no document has a field \"sodl_l\"";
    shop.assertRefused(cause, "/nearmiss", "f", "order_s", "q", "kettle", "weights", "sodl_l");
    shop.assertRefused(cause, "/nearmiss", "f", "order_s", "action", "terms", "weights", "sodl_l");
    shop.assertRefused(
        cause, "/select", "q", "{!nearmiss f=order_s nearest=1 weights=sodl_l}kettle");
    assertEquals(
        List.of(), shop.terms("neighbors", "f", "unused_s", "q", "a", "weights", "unused_l"));
  }

  @Test
  public void negativeWeightsAddUpAcrossShards() throws Exception {
    List<SolrInputDocument> refunds = new ArrayList<>();
    for (int id = 0; id < 8; id++) {
      refunds.add(new SolrInputDocument("id", "" + id, "refund_s", "kettle", "weight", "-2"));
    }
    shop.add(refunds);
    assertEquals(
        List.of(new Neighbor("kettle", 0, -16)),
        shop.terms("neighbors", "f", "refund_s", "q", "kettle", "weights", "weight"));
  }

  @Test
  public void aFieldThatNoShardHasYetMatchesNothing() throws Exception {
    assertEquals(List.of(), find("{!nearmiss f=unused_s nearest=1}a"));
    assertEquals(
        List.of(), shop.terms("suggestions", "action", "suggest", "f", "unused_s", "q", "a"));
  }

  @Test
  public void theSchemaTakesTheFilters() throws Exception {
    assertEquals(List.of("we receive mail"), find("fromFile:recieve"));
    assertEquals(2, find("{!term f=grams}ebb").size());
  }

  @Test
  public void whatDoesNotFitTheHeapIsSearchedInAFileAndReported() throws Exception {
    Collection one = Collection.create("filed", 1, 1, Map.of());
    long budget = SidecarCache.budget();
    SidecarCache.setBudget(0);
    try {
      one.add("many_s", "pebble");
      long before = cacheFigure(one, "fileBytes");
      assertEquals(1, one.ids("q", "{!nearmiss f=many_s}pebbly").size());
      assertTrue(cacheFigure(one, "fileBytes") > before);
    } finally {
      SidecarCache.setBudget(budget);
    }
  }

  private static long cacheFigure(Collection on, String name) throws Exception {
    return (Long)
        ((Map<?, ?>) on.ask("/nearmiss", "action", "cache").getResponse().get("cache")).get(name);
  }

  @Test
  public void sidecarsAndWarmingSpareQueriesTheBuilding() throws Exception {
    Collection one = Collection.create("warm", 1, 1, Map.of());
    long before = SidecarCache.bytesUsed();
    one.add("name", "pebble");
    assertEquals(1, one.ids("q", "{!nearmiss f=name}pebbly").size());
    assertEquals(before, SidecarCache.bytesUsed());
    one.add("warmed", "marble");
    long warmed = SidecarCache.bytesUsed();
    assertTrue(warmed > before);
    assertEquals(1, one.ids("q", "{!nearmiss f=warmed}marbly").size());
    assertEquals(warmed, SidecarCache.bytesUsed());
  }
}
