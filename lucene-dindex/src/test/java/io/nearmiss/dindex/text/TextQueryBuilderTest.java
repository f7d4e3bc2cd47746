package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.QUERIES;
import static io.nearmiss.dindex.text.Corpus.STANDARD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.suggest.Suggester;
import io.nearmiss.dindex.text.Corpus.Layout;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class TextQueryBuilderTest {
  private static final Analyzer ENGLISH = new EnglishAnalyzer();

  @Test
  void longerWordsMayHaveMoreTypos() throws IOException {
    try (Corpus corpus = Corpus.of("cat", "cot", "lamp", "kettle", "lantern")) {
      assertEquals(
          List.of("cot", "lamp", "lantern"),
          corpus.hits(QUERIES.anyWords("cot lmap kxttlx lxnterx")));
      TextQueryBuilder lenient = QUERIES.withTypos(Typos.byLength(3, 6));
      assertEquals(
          Set.of("cat", "cot", "kettle"), Set.copyOf(corpus.hits(lenient.anyWords("cot kxttlx"))));
      assertEquals(
          List.of("lantern"), corpus.hits(QUERIES.withTypos(Typos.radius(3)).allWords("lxntxrx")));
      assertEquals(List.of(), corpus.hits(QUERIES.withTypos(Typos.NONE).allWords("lanterm")));
    }
  }

  @Test
  void aRequiredPrefixAllowsNoTypoAtTheStart() throws IOException {
    try (Corpus corpus = Corpus.of("kettle", "settle")) {
      TextQueryBuilder queries = QUERIES.withTypos(Typos.AUTO.withRequiredPrefix(1));
      assertEquals(List.of("kettle"), corpus.hits(queries.allWords("kettle")));
      assertEquals(List.of("kettle"), corpus.hits(queries.asYouType().allWords("kettl")));
    }
  }

  @Test
  void anUnfinishedWordIsHeldAsItsBeginningsHoweverManyTermsCompleteIt() throws IOException {
    List<String> links = IntStream.range(0, 2000).mapToObj(i -> "https" + i).toList();
    try (Corpus corpus = Corpus.ofValues(Layout.STOCK, links)) {
      Query query = corpus.searcher().rewrite(QUERIES.asYouType().allWords("htpt"));
      assertEquals(links.size(), corpus.hits(query).size());
      assertTrue(query.toString().length() < 100, query.toString());
    }
  }

  @Test
  void wordsMayBeInDifferentFieldsAndNoBoostMakesUpForATypo() throws IOException {
    try (Corpus corpus =
        twoFields(STANDARD, "ketle|copper", "copper|kettle", "kettle|copper", "kettle|tin")) {
      TextQueryBuilder queries =
          new TextQueryBuilder(STANDARD).withField(FIELD, 1000).withField("body");
      assertEquals(
          List.of("kettle|copper", "kettle|tin", "copper|kettle", "ketle|copper"),
          corpus.hits(queries.allWords("kettle")));
      assertEquals(3, corpus.hits(queries.allWords("copper kettle")).size());
      assertEquals(List.of(), corpus.hits(queries.phrase("copper kettle")));
    }
  }

  @Test
  void aWordThatOneFieldDropsIsNotRequired() throws IOException {
    Analyzer analyzer = new PerFieldAnalyzerWrapper(STANDARD, Map.of("body", ENGLISH));
    try (Corpus corpus = twoFields(analyzer, "pan|the kettles", "the pan|tin")) {
      TextQueryBuilder queries = new TextQueryBuilder(analyzer).withField(FIELD).withField("body");
      assertEquals(List.of("pan|the kettles"), corpus.hits(queries.allWords("the kettle")));
      assertEquals(List.of("the pan|tin"), corpus.hits(queries.allWords("the")));
    }
  }

  @Test
  void aFieldOfWholeValuesCanMatchTheWholeText() throws IOException {
    Analyzer analyzer = new PerFieldAnalyzerWrapper(STANDARD, Map.of("id", new KeywordAnalyzer()));
    try (Corpus corpus =
        new Corpus(Layout.STOCK, analyzer, List.of("new york", "york"), t -> List.of())) {
      TextQueryBuilder queries = new TextQueryBuilder(analyzer).withField(FIELD).withField("id");
      assertEquals(List.of("new york"), corpus.hits(queries.allWords("new yrok")));
      assertEquals(List.of("new york"), corpus.hits(queries.phrase("new yrok")));
    }
  }

  @Test
  void wholeStoredValuesCanBeSearchedAndSuggested() throws IOException {
    String stored = WholeValues.nameOf(FIELD);
    Analyzer whole = new KeywordAnalyzer();
    List<String> texts = new ArrayList<>(Collections.nCopies(100, "new york"));
    texts.addAll(List.of("new yorker", "york"));
    try (Corpus corpus = Corpus.of(Layout.STOCK, STANDARD, texts)) {
      corpus.show(new WholeValues().with(FIELD));
      TextQueryBuilder queries = new TextQueryBuilder(whole).withField(stored);
      assertEquals(texts.subList(0, 100), corpus.hits(queries.allWords("new yrok")));
      assertEquals(texts.subList(0, 101), corpus.hits(queries.asYouType().allWords("ne")));
      assertEquals(texts.subList(0, 101), corpus.hits(queries.asYouType().allWords("nwe yo")));
      Suggester suggester =
          new Suggester(new TermSearcher(corpus.searcher().getIndexReader(), stored));
      assertEquals(Optional.of("new york"), suggester.didYouMean("new yrok", whole));
    }
  }

  @Test
  void aStopWordKeepsItsPlaceInAPhrase() throws IOException {
    List<String> texts = List.of("kettle of copper", "kettle copper", "kettle in copper");
    try (Corpus corpus = Corpus.of(Layout.SIDECAR, ENGLISH, texts)) {
      Query query = new TextQueryBuilder(ENGLISH).withField(FIELD).phrase("the kettle of coper");
      assertEquals(List.of("kettle of copper", "kettle in copper"), corpus.hits(query));
    }
  }

  @Test
  void moreOfTheWordsComeFirstWhenAnyWillDo() throws IOException {
    try (Corpus corpus = Corpus.of("copper", "coper kettle", "tin", "copper kettle", "coper")) {
      assertEquals(
          List.of("copper kettle", "coper kettle", "copper", "coper"),
          corpus.hits(QUERIES.anyWords("copper kettle")));
    }
  }

  @Test
  void onlyAWordThatEndsTheTextIsUnfinished() throws IOException {
    try (Corpus corpus = Corpus.of("wireless mouse", "carpet", "car")) {
      TextQueryBuilder queries = QUERIES.asYouType();
      assertEquals(List.of("wireless mouse"), corpus.hits(queries.allWords("mouse wirle")));
      assertEquals(List.of("wireless mouse"), corpus.hits(queries.phrase("wirless m")));
      assertEquals(List.of(), corpus.hits(queries.allWords("wirle mouse")));
      assertEquals(List.of("car", "carpet"), corpus.hits(queries.allWords("car")));
      assertEquals(List.of("car"), corpus.hits(queries.allWords("car ")));
    }
  }

  @Test
  void twoWordsTypedAsOneAreFoundAtEveryKeystroke() throws IOException {
    try (Corpus corpus = Corpus.of("new york", "york")) {
      for (int length = 1; length <= "newyork".length(); length++) {
        String typed = "newyork".substring(0, length);
        assertEquals(List.of("new york"), corpus.hits(QUERIES.asYouType().allWords(typed)), typed);
        assertEquals(List.of("new york"), corpus.hits(QUERIES.asYouType().phrase(typed)), typed);
      }
    }
  }

  @Test
  void synonymsOfSeveralWordsMatchAsPhrasesInBothDirections() throws IOException, ParseException {
    TextQueryBuilder queries =
        new TextQueryBuilder(Analyzers.withSynonyms("sofa, love seat")).withField(FIELD);
    try (Corpus corpus = Corpus.of("red love seat", "seat red love", "red sofa", "red lvoe seat")) {
      assertEquals(
          Set.of("red sofa", "red love seat"),
          Set.copyOf(corpus.hits(queries.allWords("sofa red"))));
      assertEquals(4, corpus.hits(queries.allWords("love seat red")).size());
      assertEquals(
          Set.of("red sofa", "red love seat", "red lvoe seat"),
          Set.copyOf(corpus.hits(queries.phrase("red love seat"))));
    }
  }

  @Test
  void theTypedWordComesBeforeItsSynonymOrVariantAmongEquals() throws IOException, ParseException {
    TextQueryBuilder synonyms =
        new TextQueryBuilder(Analyzers.withSynonyms("sofa, couch")).withField(FIELD);
    TextQueryBuilder variants = QUERIES.withVariants((reader, field, word) -> List.of("couch"));
    try (Corpus corpus = Corpus.of("couch", "sofa", "sofs", "sofa in a very long text", "sofa")) {
      for (TextQueryBuilder queries : List.of(synonyms, variants)) {
        assertEquals(
            List.of("sofa", "sofa", "couch", "sofa in a very long text", "sofs"),
            corpus.hits(queries.allWords("sofa")));
      }
    }
  }

  @Test
  void everyPartOfAWordThatTheAnalyzerCutsIsRequired() throws IOException {
    Analyzer delimited =
        CustomAnalyzer.builder()
            .withTokenizer("whitespace")
            .addTokenFilter("wordDelimiterGraph", "catenateWords", "1")
            .build();
    try (Corpus corpus = Corpus.of("power shot", "powershot", "power")) {
      Query query = new TextQueryBuilder(delimited).withField(FIELD).allWords("power-shto");
      assertEquals(Set.of("power shot", "powershot"), Set.copyOf(corpus.hits(query)));
    }
    Analyzer bigrams = new CJKAnalyzer();
    try (Corpus corpus = Corpus.of(Layout.SIDECAR, bigrams, List.of("東京大学", "東京 大学"))) {
      Query query = new TextQueryBuilder(bigrams).withField(FIELD).allWords("東京大学");
      assertEquals(List.of("東京大学"), corpus.hits(query));
    }
  }

  @Test
  void aStemmedFieldTakesItsTyposFromItsCompanion() throws IOException {
    Analyzer analyzer = new PerFieldAnalyzerWrapper(ENGLISH, Map.of("plain", STANDARD));
    List<String> texts = List.of("running shoes", "he runs", "batteries");
    try (Corpus corpus =
        new Corpus(
            Layout.SIDECAR_IN_20_SEGMENTS,
            analyzer,
            texts,
            text -> List.of(Corpus.text(FIELD, text), Corpus.text("plain", text)))) {
      TextQueryBuilder stemmed = new TextQueryBuilder(analyzer).withField(FIELD);
      TextQueryBuilder queries = stemmed.withCompanion(FIELD, "plain");
      assertEquals(List.of(), corpus.hits(stemmed.allWords("runnign")));
      assertEquals(texts.subList(0, 2), corpus.hits(queries.allWords("runnign")));
      for (String typed : List.of("r", "ru", "run", "runn", "runni", "rnuni")) {
        assertEquals(texts.subList(0, 2), corpus.hits(queries.asYouType().allWords(typed)), typed);
      }
      assertEquals(List.of("running shoes"), corpus.hits(queries.phrase("runnign shoe")));
      assertEquals(List.of("running shoes"), corpus.hits(queries.allWords("runningshoes")));
      assertEquals(
          0, TextQueryBuilder.typosOf(corpus.scored(queries.allWords("battery")).get(0).score));
    }
  }

  @Test
  void fewerTyposScoreHigherEvenInAnotherIndex() throws IOException {
    try (Corpus common = Corpus.of(Layout.STOCK, STANDARD, Collections.nCopies(500, "kettle"));
        Corpus rare = Corpus.of("ketle ketle ketle", "a", "b", "c", "d")) {
      Query query = QUERIES.allWords("kettle");
      assertTrue(common.scored(query).get(499).score > rare.scored(query).get(0).score);
    }
  }

  @Test
  void itCombinesWithOtherQueries() throws IOException {
    try (Corpus corpus = Corpus.of("tin kettle", "copper kettle", "copper pan")) {
      Query copper = new TermQuery(new Term(FIELD, "copper"));
      for (Occur occur : List.of(Occur.MUST, Occur.FILTER, Occur.MUST_NOT)) {
        Query both =
            new BooleanQuery.Builder()
                .add(copper, Occur.MUST)
                .add(QUERIES.anyWords("ketle"), occur)
                .build();
        assertEquals(
            List.of(occur == Occur.MUST_NOT ? "copper pan" : "copper kettle"), corpus.hits(both));
      }
    }
  }

  @Test
  void aTextIsNeverParsedAndOneWithoutWordsMatchesNothing() throws IOException {
    try (Corpus corpus = Corpus.of("copper kettle", "pan")) {
      assertEquals(List.of("copper kettle"), corpus.hits(QUERIES.allWords("-copper +(\"kettle*")));
      for (String text : List.of("", "  ", "*:*", "\uD800")) {
        assertEquals(List.of(), corpus.hits(QUERIES.asYouType().anyWords(text)));
      }
      assertEquals(
          List.of(), corpus.hits(new TextQueryBuilder(STANDARD).withField("none").phrase("a pan")));
    }
  }

  @Test
  void aTimeOutIsReportedAndNotTakenForNoHits() throws IOException {
    try (Corpus corpus = Corpus.of("kettle")) {
      IndexSearcher searcher = corpus.searcher();
      searcher.setTimeout(() -> true);
      assertEquals(0, searcher.search(QUERIES.allWords("ketle"), 1).scoreDocs.length);
      assertTrue(searcher.timedOut());
    }
  }

  @Test
  void queriesAreEqualOnlyIfTheyMeanTheSame() throws IOException {
    try (Corpus corpus = Corpus.of("copper kettle", "coppers kettles")) {
      IndexSearcher searcher = corpus.searcher();
      Query query = QUERIES.allWords("coper kettle");
      Query same = new TextQueryBuilder(STANDARD).withField(FIELD).allWords("coper kettle");
      assertEquals(Set.of(query), Set.of(same));
      assertEquals(query.hashCode(), same.hashCode());
      assertEquals(searcher.rewrite(query), searcher.rewrite(same));
      assertEquals(searcher.rewrite(query).hashCode(), searcher.rewrite(same).hashCode());
      for (Query other :
          List.of(
              QUERIES.anyWords("coper kettle"),
              QUERIES.phrase("coper kettle"),
              QUERIES.allWords("coper"),
              QUERIES.asYouType().allWords("coper kettle"),
              QUERIES.withTypos(Typos.NONE).allWords("coper kettle"))) {
        assertNotEquals(query, other);
        assertNotEquals(searcher.rewrite(query), searcher.rewrite(other));
      }
      assertEquals("text:all(coper kettle)~auto(4,7)", query.toString());
    }
  }

  @Test
  void aMistakeIsRefusedWithItsCause() throws IOException {
    assertRefused("named twice", () -> QUERIES.withField(FIELD));
    assertRefused("boost", () -> QUERIES.withField("body", Float.NaN));
    assertRefused("withField", () -> QUERIES.withCompanion("body", "plain"));
    assertRefused("withField", () -> new TextQueryBuilder(STANDARD).allWords("a"));
    assertRefused("the most is", () -> QUERIES.allWords("a ".repeat(40_000)));
    assertRefused("-1", () -> Typos.radius(-1));
    assertRefused("slop", () -> QUERIES.phrase("a b", -1));
    assertRefused("1 or more", () -> QUERIES.mostWords("a b", 0));
    assertRefused("in that order", () -> Typos.byLength(7, 4));
    try (Corpus corpus = Corpus.ofValues(Layout.STOCK, List.of("a"))) {
      assertRefused("without positions", () -> corpus.hits(QUERIES.phrase("a b")));
    }
    try (Corpus corpus = Corpus.of("kettle", "pan")) {
      Query query = QUERIES.withCompanion(FIELD, "plian").allWords("ketle");
      assertRefused("no field \"plian\"", () -> corpus.hits(query));
    }
  }

  @Test
  void aQueryTellsWhatItWasBuiltFrom() {
    TextQueryBuilder queries = QUERIES.withField("body", 2).withCompanion("body", "plain");
    TextQuery most = (TextQuery) queries.withMinimumShouldMatch(9).asYouType().mostWords("a b", 5);
    assertEquals(TextQuery.Mode.MOST, most.mode());
    assertEquals("a b", most.text());
    assertEquals(Map.of(FIELD, 1f, "body", 2f), most.fields());
    assertEquals(Map.of("body", "plain"), most.companions());
    assertEquals(
        List.of(2, 5, 0), List.of(most.minimumShouldMatch(), most.enoughHits(), most.slop()));
    assertTrue(most.isUnfinished() && most.splitsAndJoins() && !most.likelySpellingsOnly());
    assertEquals(3, ((TextQuery) queries.phrase("a b", 3)).slop());
  }

  private static void assertRefused(String cause, Executable mistake) {
    String message = assertThrows(RuntimeException.class, mistake).getMessage();
    assertTrue(message.contains(cause), message);
  }

  /** Documents whose text and body are parted by a bar. */
  private static Corpus twoFields(Analyzer analyzer, String... texts) throws IOException {
    return new Corpus(
        Layout.SIDECAR,
        analyzer,
        List.of(texts),
        text -> {
          int bar = text.indexOf('|');
          return List.of(
              Corpus.text(FIELD, text.substring(0, bar)),
              Corpus.text("body", text.substring(bar + 1)));
        });
  }
}
