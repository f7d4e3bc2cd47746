package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.QUERIES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.text.Corpus.Layout;
import io.nearmiss.dindex.text.internal.scoring.TypoScore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopScoreDocCollectorManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TextQueryPropertiesTest {
  @ParameterizedTest
  @EnumSource(Layout.class)
  void hitsAndTyposEqualAPlainScan(Layout layout) throws IOException {
    Random random = new Random(layout.name().length());
    List<String> texts = texts(random, 400);
    try (Corpus corpus = Corpus.of(layout, Corpus.STANDARD, texts)) {
      for (int i = 0; i < 10; i++) {
        corpus.delete(texts.get(random.nextInt(texts.size())), false);
      }
      List<String> live = corpus.hits(new MatchAllDocsQuery());
      Set<String> known = wordsOf(live);
      for (int i = 0; i < 40; i++) {
        String text = text(random, 3);
        PlainText plain = new PlainText(words(text), random.nextBoolean(), known);
        TextQueryBuilder queries = plain.asYouType() ? QUERIES.asYouType() : QUERIES;
        int slop = random.nextInt(3);
        check(corpus, live, queries.allWords(text), plain::allWords);
        check(corpus, live, queries.phrase(text, slop), doc -> plain.phrase(doc, slop));
        checkAny(corpus, live, queries, plain, 1 + random.nextInt(plain.query().size()));
      }
    }
  }

  private static Set<String> wordsOf(List<String> texts) {
    return texts.stream().flatMap(text -> words(text).stream()).collect(Collectors.toSet());
  }

  private static void checkAny(
      Corpus corpus, List<String> live, TextQueryBuilder queries, PlainText plain, int least)
      throws IOException {
    Query query =
        queries
            .withEverySpelling()
            .withMinimumShouldMatch(least)
            .anyWords(String.join(" ", plain.query()));
    List<String> expected =
        live.stream().filter(text -> plain.wordsFound(words(text)) >= least).sorted().toList();
    assertEquals(expected, corpus.hits(query).stream().sorted().toList(), query.toString());
    assertEquals(expected.size(), corpus.searcher().count(query), query.toString());
  }

  private static void check(
      Corpus corpus, List<String> live, Query query, ToIntFunction<List<String>> oracle)
      throws IOException {
    Map<String, Integer> expected = new TreeMap<>();
    live.forEach(text -> expected.put(text, oracle.applyAsInt(words(text))));
    expected.values().removeIf(typos -> typos == PlainText.NO_MATCH);
    Map<String, Integer> found = new TreeMap<>();
    List<ScoreDoc> all = corpus.scored(query);
    for (ScoreDoc hit : all) {
      found.put(corpus.textOf(hit.doc), TextQueryBuilder.typosOf(hit.score));
    }
    assertEquals(expected, found, query.toString());
    assertEquals(all.size(), corpus.searcher().count(query), query.toString());
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void skippingWhatCannotCompeteKeepsTheBestHits(Layout layout) throws IOException {
    Random random = new Random(layout.name().length());
    Function<String, List<Field>> fields =
        text ->
            List.of(
                Corpus.text(FIELD, text), Corpus.text("half", text.substring(text.length() / 2)));
    try (Corpus corpus = new Corpus(layout, Corpus.STANDARD, texts(random, 2000), fields)) {
      IndexSearcher searcher = corpus.searcher();
      for (int i = 0; i < 20; i++) {
        String text = text(random, 4);
        TextQueryBuilder queries = random.nextBoolean() ? QUERIES.asYouType() : QUERIES;
        for (Query query :
            List.of(
                queries.allWords(text),
                queries.anyWords(text),
                queries.anyWords(text + " " + text(random, 12)),
                queries.withMinimumShouldMatch(2).anyWords(text),
                new BoostQuery(queries.withField("half", 2).anyWords(text), 3),
                queries.withField("half", 2).allWords(text),
                queries.mostWords(text, 30),
                queries.phrase(text, random.nextInt(3)))) {
          int k = random.nextBoolean() ? 10 : 1 + random.nextInt(10);
          ScoreDoc[] best =
              searcher.search(query, new TopScoreDocCollectorManager(k, null, 1)).scoreDocs;
          assertEquals(
              corpus.scored(query).stream().limit(k).toList().toString(),
              List.of(best).toString(),
              query.toString());
          for (ScoreDoc hit : List.of(best).subList(0, Math.min(1, best.length))) {
            assertEquals(hit.score, searcher.explain(query, hit.doc).getValue().floatValue());
          }
        }
      }
    }
  }

  @Test
  void aLongTextThatRepeatsItsWordsFindsThePlainHitsAndTheBest() throws IOException {
    Random random = new Random(3);
    List<String> texts = texts(random, 300);
    try (Corpus corpus = Corpus.of(Layout.SIDECAR, Corpus.STANDARD, texts)) {
      for (int i = 0; i < 4; i++) {
        List<String> parts = Stream.generate(() -> text(random, 4)).limit(15).toList();
        String text =
            String.join(" ", random.ints(40, 0, parts.size()).mapToObj(parts::get).toList());
        PlainText plain = new PlainText(words(text), false, wordsOf(texts));
        checkAny(corpus, texts, QUERIES, plain, 1);
        checkAny(corpus, texts, QUERIES, plain, plain.query().size() / 3);
        String again = (parts.get(0) + " ").repeat(3).strip();
        PlainText thrice = new PlainText(words(again), false, plain.known());
        check(corpus, texts, QUERIES.allWords(again), thrice::allWords);
        Query query = QUERIES.anyWords(text);
        TopDocs best = corpus.searcher().search(query, new TopScoreDocCollectorManager(5, null, 1));
        assertEquals(
            corpus.scored(query).subList(0, 5).toString(), List.of(best.scoreDocs).toString());
      }
    }
  }

  @Test
  void skippingBlocksOfOneCommonWordKeepsTheBestHits() throws IOException {
    Random random = new Random(1);
    List<String> texts =
        Stream.generate(
                () ->
                    "kettle ".repeat(1 + random.nextInt(3))
                        + "x "
                            .repeat(
                                random.nextInt(random.nextInt(300) == 0 ? 1 : 40)
                                    + random.nextInt(9)))
            .limit(6000)
            .toList();
    try (Corpus corpus = Corpus.of(Layout.SIDECAR, Corpus.STANDARD, texts)) {
      for (Query query :
          List.of(QUERIES.allWords("kettle"), new BoostQuery(QUERIES.anyWords("ketle"), 7))) {
        TopDocs best = corpus.searcher().search(query, new TopScoreDocCollectorManager(5, null, 1));
        assertEquals(
            corpus.scored(query).subList(0, 5).toString(), List.of(best.scoreDocs).toString());
      }
    }
  }

  @Test
  void hitsWithoutTyposComeInTheOrderOfAnOrdinaryQueryWhereNoWordOrderIsKnown() throws IOException {
    Random random = new Random(1);
    FieldType type = new FieldType(TextField.TYPE_NOT_STORED);
    type.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
    try (Corpus corpus =
        new Corpus(
            Layout.SIDECAR,
            Corpus.STANDARD,
            texts(random, 2000),
            text -> List.of(new Field(FIELD, text, type)))) {
      int compared = 0;
      for (int i = 0; i < 200; i++) {
        String text = text(random, 2);
        BooleanQuery.Builder ordinary = new BooleanQuery.Builder();
        words(text).forEach(word -> ordinary.add(new TermQuery(new Term(FIELD, word)), Occur.MUST));
        Map<Integer, Float> scores = new TreeMap<>();
        corpus.scored(ordinary.build()).forEach(hit -> scores.put(hit.doc, hit.score));
        float last = Float.MAX_VALUE;
        for (ScoreDoc hit : corpus.scored(QUERIES.allWords(text)).subList(0, scores.size())) {
          Float score = scores.get(hit.doc);
          assertNotNull(score, text);
          assertTrue(score <= last * 1.0001f, text);
          last = score;
          compared++;
        }
      }
      assertTrue(compared > 1000);
    }
  }

  @Test
  void noRelevanceMakesUpForATypo() {
    float[] relevances = {0, Float.MIN_VALUE, 1e-9f, 1, 1e9f, Float.MAX_VALUE};
    for (int typos : new int[] {0, 1, 2, 7, 100, 4000, 100_000}) {
      for (float relevance : relevances) {
        assertEquals(typos, TextQueryBuilder.typosOf(TypoScore.of(typos, relevance, 1)));
        assertTrue(TypoScore.of(typos, 0, 3.7f) > TypoScore.of(typos + 1, relevance, 3.7f));
      }
    }
  }

  private static List<String> texts(Random random, int count) {
    return Stream.generate(() -> text(random, 7)).distinct().limit(count).toList();
  }

  /** Few letters and short words, so that typos, splits and joins are all common. */
  private static String text(Random random, int mostWords) {
    List<String> words = new ArrayList<>();
    for (int left = 1 + random.nextInt(mostWords); left > 0; left--) {
      StringBuilder word = new StringBuilder();
      int length = 1 + random.nextInt(random.nextBoolean() ? 4 : 8);
      random.ints(length, 0, 5).forEach(letter -> word.append("aabbc".charAt(letter)));
      words.add(word.toString());
    }
    return String.join(" ", words);
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
