package io.nearmiss.solr;

import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchQuery;
import io.nearmiss.closs.match.ScoredMatch;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.dindex.suggest.Correction;
import io.nearmiss.dindex.suggest.Suggester;
import io.nearmiss.dindex.text.TextQueryBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.solr.client.solrj.request.UpdateRequest;
import org.apache.solr.common.SolrDocumentList;
import org.apache.solr.common.SolrInputDocument;
import org.apache.solr.embedded.JettySolrRunner;
import org.junit.Test;

public class SameAsOneIndexTest extends CloudTestCase {
  private static final List<String> COMMON =
      List.of("philadelphia", "copenhagen", "amsterdam", "marrakesh", "lighthouse", "kettle");
  private static final List<String> FIELDS =
      List.of("name", "plain", "onlyStored", "onlyDocValues");
  private static final Query IN_GROUP = new TermQuery(new Term("group", "a"));

  private final Random random = new Random(7);
  private final Map<String, SolrInputDocument> live = new TreeMap<>();
  private Collection collection;

  @Test
  public void shardsAnswerAsOneIndexThroughUpdatesDeletesAndTheLossOfANode() throws Exception {
    collection = Collection.create("replicated", 3, 2, Map.of());
    Collection unreplicated = Collection.create("unreplicated", 2, 1, Map.of());
    unreplicated.add("name", "aa", "ab", "ac", "ad", "ae", "af");
    write(0, 900);
    write(900, 1500);
    assertSameAsOneIndex();
    assertSameLikelySpellings();

    write(600, 1100);
    List<String> deleted = live.keySet().stream().filter(id -> id.endsWith("3")).toList();
    deleted.forEach(live::remove);
    live.values().removeIf(document -> distance("kettle", document) <= 1);
    new UpdateRequest()
        .deleteById(deleted)
        .deleteByQuery("{!nearmiss f=name radius=1}kettle")
        .commit(cluster.getSolrClient(), collection.name());
    assertSameAsOneIndex();

    JettySolrRunner stopped = cluster.stopJettySolrRunner(1);
    cluster.waitForJettyToStop(stopped);
    assertSameAsOneIndex();
    assertALostShardIsNeverSilent(unreplicated);
  }

  private static int distance(String text, SolrInputDocument document) {
    return EditDistance.LEVENSHTEIN.between(text, (String) document.getFieldValue("name"));
  }

  private void write(int from, int to) throws Exception {
    List<SolrInputDocument> documents = new ArrayList<>();
    for (int id = from; id < to; id++) {
      SolrInputDocument document = new SolrInputDocument("id", "" + id, "name", name());
      document.addField("text", commonWord() + " " + commonWord());
      document.addField("group", random.nextInt(4) == 0 ? "a" : "b");
      document.addField("weight", 1L + random.nextInt(50));
      documents.add(document);
      live.put("" + id, document);
    }
    collection.add(documents);
  }

  /** Short names over few letters tie often, and only their summed counts tell them apart. */
  private String name() {
    if (random.nextBoolean()) {
      return commonWord();
    }
    StringBuilder name = new StringBuilder();
    for (int length = 2 + random.nextInt(4); length > 0; length--) {
      name.append(List.of("a", "b", "č", "😀", "ﬁ").get(random.nextInt(5)));
    }
    return name.toString();
  }

  private String commonWord() {
    String word = COMMON.get(random.nextInt(COMMON.size()));
    return random.nextInt(25) == 0 ? misspelled(word) : word;
  }

  private String misspelled(String word) {
    int at = 1 + random.nextInt(word.length() - 2);
    StringBuilder typo = new StringBuilder(word).deleteCharAt(at);
    return (random.nextBoolean() ? typo : typo.insert(at + 1, word.charAt(at))).toString();
  }

  private void assertSameAsOneIndex() throws Exception {
    try (OneIndex index = new OneIndex(live.values())) {
      for (int i = 0; i < 8; i++) {
        String text = name();
        String field = FIELDS.get(i % FIELDS.size());
        assertSameDocuments(index, field, text, 1 + random.nextInt(3), 1 + random.nextInt(12));
        assertSameTerms(index.terms("name"), field, text, 1 + random.nextInt(12));
        assertSameMatches(index, field, misspelled(commonWord()), 1 + random.nextInt(5));
        assertSameWords(index, misspelled(commonWord()) + " " + misspelled(commonWord()));
      }
      assertSamePages(index.terms("name"));
      assertSameClusters(index);
    }
  }

  private void assertSameDocuments(OneIndex index, String field, String text, int radius, int k)
      throws Exception {
    String range = "{!nearmiss f=" + field + " radius=" + radius + "}" + text;
    String nearest = "{!nearmiss f=" + field + " nearest=" + k + "}" + text;
    Map<String, Float> inRange = index.hits(DIndexQuery.within("name", text, radius));
    Map<String, Float> ofNearest = index.hits(DIndexQuery.nearest("name", text, k));
    assertEquals(inRange, hits(range, ""));
    assertEquals(inRange.keySet(), hits("*:*", range).keySet());
    assertEquals(ofNearest, hits(nearest, ""));
    assertEquals(ofNearest.keySet(), hits("*:*", nearest).keySet());
    assertEquals(
        index.hits(DIndexQuery.nearest("name", text, k, Tolerance.ANY, IN_GROUP)),
        hits(nearest, "group:a"));
  }

  private Map<String, Float> hits(String query, String filter) throws Exception {
    SolrDocumentList found =
        collection.select("q", query, "fq", filter, "fl", "id,score", "rows", "9999").getResults();
    List<Float> scores = found.stream().map(hit -> (Float) hit.get("score")).toList();
    assertEquals(scores.stream().sorted(Comparator.reverseOrder()).toList(), scores);
    Map<String, Float> hits = new TreeMap<>();
    found.forEach(hit -> hits.put((String) hit.get("id"), (Float) hit.get("score")));
    assertEquals(hits.size(), found.getNumFound());
    return hits;
  }

  private void assertSameTerms(TermSearcher terms, String field, String text, int k)
      throws Exception {
    Tolerance similar =
        Tolerance.similarity(new BigDecimal("49.5"))
            .measuredBy(EditDistance.LEVENSHTEIN.withTranspositions());
    String like = "similarity=49.5&transpositions=true";
    assertEquals(terms.within(text, 2), neighbors(field, text, "radius=2"));
    assertEquals(terms.within(text, similar), neighbors(field, text, like));
    assertEquals(terms.nearest(text, k), neighbors(field, text, "nearest=" + k));
    assertEquals(terms.nearest(text, k, similar), neighbors(field, text, like + "&nearest=" + k));
    assertEquals(
        terms.withFilter(IN_GROUP).withWeights("weight").nearest(text, k),
        neighbors(field, text, "fq=group:a&weights=weight&nearest=" + k));
    assertEquals(
        new Suggester(terms).suggest(text, 5),
        collection.terms("suggestions", "action", "suggest", "f", field, "q", text));
  }

  private Object neighbors(String field, String text, String more) throws Exception {
    return collection.terms("neighbors", ("f=" + field + "&q=" + text + "&" + more).split("[&=]"));
  }

  private void assertSameMatches(OneIndex index, String field, String text, int k)
      throws Exception {
    String best = "{!nearmiss f=" + field + " best=" + k;
    MatchQuery ofName = new MatchQuery("name", text, k);
    assertEquals(index.hits(ofName), hits(best + "}" + text, ""));
    assertEquals(index.hits(ofName.withFilter(IN_GROUP)), hits(best + "}" + text, "group:a"));
    assertEquals(
        index.hits(ofName.withMinConfidence(0.25f)).keySet(),
        hits("*:*", best + " minConfidence=0.25}" + text).keySet());
    MatchFields inGroup = MatchFields.of("name").withEqual("group");
    List<String> values = List.of(text, "a");
    assertEquals(
        index.hits(new MatchQuery(inGroup, values, k)),
        hits(best + " equal=group value.group=a}" + text, ""));
    List<Object> expected = new ArrayList<>();
    for (ScoredMatch match : index.matches(inGroup).best(values, k)) {
      expected.add(
          Map.of(
              "values", Map.of(field, match.value(), "group", "a"),
              "score", match.score(),
              "confidence", match.confidence(),
              "explanation", match.explanation().toString()));
    }
    String request =
        "action=match&f=%s&q=%s&best=%s&equal=group&value.group=a&explain=true"
            .formatted(field, text, "" + k);
    assertEquals(
        expected, collection.ask("/nearmiss", request.split("[&=]")).getResponse().get("matches"));
  }

  private void assertSameWords(OneIndex index, String text) throws Exception {
    Query allWords = new TextQueryBuilder(index.analyzer).withField("text").allWords(text);
    assertEquals(
        typos(index.hits(allWords)), typos(hits("{!nearmiss f=text match=all}" + text, "")));
    Optional<Correction> meant = new Suggester(index.terms("text")).correct(text, index.analyzer);
    var said =
        collection.ask("/nearmiss", "action", "didYouMean", "f", "text", "q", text).getResponse();
    assertEquals(meant.map(Correction::text).orElse(null), said.get("didYouMean"));
    assertEquals(meant.map(Correction::confidence).orElse(null), said.get("confidence"));
  }

  /**
   * Only before any delete: as in Lucene's scores, deleted documents count until they are merged.
   */
  private void assertSameLikelySpellings() throws Exception {
    try (OneIndex index = new OneIndex(live.values())) {
      TextQueryBuilder words = new TextQueryBuilder(index.analyzer).withField("text");
      for (int i = 0; i < 8; i++) {
        String text = misspelled(commonWord()) + " " + commonWord();
        assertEquals(
            index.hits(words.anyWords(text)).keySet(),
            hits("{!nearmiss f=text match=any}" + text, "").keySet());
        assertEquals(
            index.hits(words.withLikelySpellingsOnly().allWords(text)).keySet(),
            hits("*:*", "{!nearmiss f=text match=all spellings=likely}" + text).keySet());
      }
    }
  }

  private static Map<String, Integer> typos(Map<String, Float> hits) {
    Map<String, Integer> typos = new TreeMap<>();
    hits.forEach((id, score) -> typos.put(id, TextQueryBuilder.typosOf(score)));
    return typos;
  }

  private void assertSamePages(TermSearcher terms) throws Exception {
    List<Object> expected = new ArrayList<>();
    terms.forEachTerm((term, count) -> expected.addAll(List.of(term, count)));
    List<Object> paged = new ArrayList<>();
    for (String after = ""; after != null; ) {
      var page =
          collection
              .ask("/nearmiss", "action", "terms", "f", "name", "rows", "60", "after", after)
              .getResponse();
      paged.addAll((List<?>) page.get("termCounts"));
      after = (String) page.get("nextAfter");
    }
    assertEquals(expected, paged);
  }

  private void assertSameClusters(OneIndex index) throws Exception {
    Clusters ofWords = clusters(Vocabulary.of(index.terms("text")));
    assertFalse(ofWords.list().isEmpty());
    assertEquals(ofWords, clusters(collection.client().vocabulary("text", false, null, n -> {})));
    assertEquals(
        clusters(Vocabulary.of(index.terms("name").withWeights("weight"))),
        clusters(collection.client().vocabulary("name", true, "weight", n -> {})));
  }

  private static Clusters clusters(Vocabulary terms) throws Exception {
    return new Clusterer().withThreads(1).cluster(terms).clusters();
  }

  private static void assertALostShardIsNeverSilent(Collection half) throws Exception {
    expectThrows(Exception.class, () -> half.client().vocabulary("name", false, null, n -> {}));
    var tolerant = half.ask("/nearmiss", "f", "name", "q", "aa", "shards.tolerant", "true");
    assertEquals(true, tolerant.getHeader().get("partialResults"));
    int found = ((List<?>) tolerant.getResponse().get("neighbors")).size();
    assertTrue(found > 0 && found < 6);
  }
}
