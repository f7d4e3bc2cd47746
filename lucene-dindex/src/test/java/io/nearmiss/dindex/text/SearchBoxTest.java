package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.QUERIES;
import static io.nearmiss.dindex.text.Corpus.STANDARD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.text.Corpus.Layout;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.ClassicSimilarity;
import org.apache.lucene.search.similarities.Similarity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What people really type into a search box, and what they then expect to see first. */
class SearchBoxTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          standuppaddle | Stand Up Paddle board | stand paddle
          kt4410        | KT-4410               | KT-4416
          KT-4410       | kt4410                | kt4416
          750ml         | 750 ml                | 700 ml
          18volt        | 18 volt               | 12 volt
          2x4x8         | 2 x 4 x 8             | 2 x 6 x 8
          d3js          | D3.js                 | D4.js
          node js       | Node.js               | Note.js
          10000         | 10,000 BTU            | 1,000 BTU
          10,000        | 10000 BTU             | 100,00 BTU
          usa           | U.S.A.                | U.K.
          u.s.a.        | USA                   | UK
          1.5l          | 1.5 l                 | 15l
          brulee        | crème brûlée          | crème
          brûlée        | creme brulee          | creme
          koeln         | Köln                  | Kiel
          köln          | Koeln                 | Kiel
          teh           | the mug               | a mug
          """)
  void anotherWayToWriteAWordIsFoundAndAnotherWordIsNot(String typed, String same, String other)
      throws IOException {
    try (Corpus corpus = Corpus.of(same, other)) {
      for (TextQueryBuilder queries :
          List.of(QUERIES, QUERIES.asYouType(), QUERIES.withLikelySpellingsOnly())) {
        for (Query query : everyKind(queries, typed)) {
          List<String> hits = corpus.hits(query);
          assertEquals(same, hits.isEmpty() ? "" : hits.get(0), query.toString());
          assertTrue(hits.size() == 1 || ((TextQuery) query).isUnfinished(), query.toString());
        }
      }
      assertEquals(List.of(), corpus.hits(QUERIES.withTypos(Typos.NONE).allWords(typed)));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          250 ml       | 250ml         | 350ml
          its late     | it's late     | its early
          it's late    | its late      | it's early
          creme brulee | crème brûlée  | crème caramel
          teh mug      | the mug       | a mug
          无线兰牙耳机    | 无线蓝牙耳机     | 无线鼠标耳机
          无线牙蓝耳机    | 无线蓝牙耳机     | 有线蓝色耳机
          无线蓝的牙耳机  | 无线蓝牙耳机     | 有线红色耳机
          """)
  void aTextWithAnotherWayToWriteAWordIsFoundFirst(String typed, String same, String other)
      throws IOException {
    try (Corpus corpus = Corpus.of(other, same)) {
      assertEquals(List.of(same), corpus.hits(QUERIES.allWords(typed)));
      assertEquals(List.of(same), corpus.hits(QUERIES.phrase(typed)));
      assertEquals(same, corpus.hits(QUERIES.anyWords(typed)).get(0));
    }
  }

  @Test
  void aRunOfCharactersHasTheTyposOfAPlainScan() throws IOException {
    Random random = new Random(1);
    List<String> texts = Stream.generate(() -> run(random, 9)).distinct().limit(150).toList();
    try (Corpus corpus = Corpus.of(Layout.STOCK, STANDARD, texts)) {
      for (int i = 0; i < 20; i++) {
        String typed = run(random, 4 + random.nextInt(4));
        Map<String, Integer> expected = new TreeMap<>();
        for (String text : texts) {
          for (int start = 0; start < text.length(); start++) {
            for (int end = start + 1; end <= text.length(); end++) {
              expected.merge(
                  text, PlainText.distance(typed, text.substring(start, end)), Math::min);
            }
          }
        }
        expected.values().removeIf(typos -> typos > (typed.length() < 7 ? 1 : 2));
        Map<String, Integer> found = new TreeMap<>();
        for (ScoreDoc hit : corpus.scored(QUERIES.phrase(typed))) {
          found.put(corpus.textOf(hit.doc), TextQueryBuilder.typosOf(hit.score));
        }
        assertEquals(expected, found, typed);
      }
    }
  }

  private static String run(Random random, int length) {
    return new String(random.ints(length, '一', '一' + 4).toArray(), 0, length);
  }

  @Test
  void aKoreanWordIsFoundAtEveryKeystroke() throws IOException {
    try (Corpus corpus = Corpus.of("냉장고", "내년", "세탁기")) {
      for (String typed : List.of("냉", "냉ㅈ", "냉자", "냉장", "냉장ㄱ", "냉장고")) {
        for (Query query : everyKind(QUERIES.asYouType(), typed)) {
          assertEquals(List.of("냉장고"), corpus.hits(query), typed);
        }
      }
      assertEquals(List.of("내년"), corpus.hits(QUERIES.asYouType().allWords("낸")));
      assertEquals(2, corpus.hits(QUERIES.asYouType().allWords("ㄴ")).size());
    }
  }

  @Test
  void theRareWordCountsMoreThanTheCommonOne() throws IOException {
    try (Corpus corpus = corpus(Map.of("outdoor rug", 1682, "wicker daybed", 13, "lamp", 2000))) {
      List<String> daybeds = Collections.nCopies(13, "wicker daybed");
      assertEquals(daybeds, corpus.hits(QUERIES.anyWords("outdoor daybed")).subList(0, 13));
      assertEquals(daybeds, corpus.hits(QUERIES.mostWords("outdoor daybed", 10)));
    }
  }

  @Test
  void wordsAreDroppedOnlyWhileTooLittleMatchesAndTheCommonestFirst() throws IOException {
    try (Corpus corpus =
        corpus(Map.of("red oak table", 2, "oak table", 3, "oak", 4, "red table", 20, "red", 30))) {
      Map<Integer, Integer> hitsByEnough = Map.of(2, 2, 3, 5, 6, 25, 26, 59);
      for (Map.Entry<Integer, Integer> entry : hitsByEnough.entrySet()) {
        Query query = QUERIES.mostWords("red oak table qwzxv", entry.getKey());
        assertEquals(entry.getValue(), corpus.searcher().count(query), query.toString());
      }
      TextQueryBuilder two = QUERIES.withMinimumShouldMatch(words -> words - 1);
      assertEquals(25, corpus.searcher().count(two.anyWords("red oak table")));
      assertEquals(25, corpus.searcher().count(two.mostWords("red oak table", 100)));
      assertEquals(9, corpus.searcher().count(QUERIES.withMinimumShouldMatch(5).anyWords("oak")));
    }
  }

  @Test
  void aStrayRareWordIsDroppedBeforeTheWordsThatOccurTogether() throws IOException {
    try (Corpus corpus = corpus(Map.of("purple vase", 1, "lawn mower", 5))) {
      assertEquals(
          Collections.nCopies(5, "lawn mower"),
          corpus.hits(QUERIES.mostWords("purple lawn mower", 1)));
    }
  }

  @Test
  void aCommonWordStillFindsItsLookAlikes() throws IOException {
    try (Corpus corpus = corpus(Map.of("mens", 20, "men's", 100, "cafe", 20, "café", 5))) {
      assertEquals(120, corpus.searcher().count(QUERIES.anyWords("mens")));
      assertEquals(25, corpus.searcher().count(QUERIES.anyWords("cafe")));
    }
  }

  @Test
  void accentsThatFollowTheirLettersAreOneTypoToo() throws IOException {
    String resume = Normalizer.normalize("résumé", Normalizer.Form.NFD);
    String cafes = Normalizer.normalize("café's", Normalizer.Form.NFD);
    String my = Normalizer.normalize("мой", Normalizer.Form.NFD);
    String overloaded = "x" + "\u0301".repeat(30);
    for (Corpus.Layout layout : Corpus.Layout.values()) {
      try (Corpus corpus =
          Corpus.of(layout, resume, cafes, "שָׁלוֹם", "كَتَبَ", my, overloaded, "мои")) {
        assertEquals(List.of(resume), corpus.hits(QUERIES.anyWords("resume")));
        assertEquals(List.of(resume), corpus.hits(QUERIES.allWords("résumé")));
        assertEquals(List.of(resume), corpus.hits(QUERIES.asYouType().anyWords("résu")));
        assertEquals(List.of(cafes), corpus.hits(QUERIES.anyWords("cafes")));
        assertEquals(List.of("שָׁלוֹם"), corpus.hits(QUERIES.anyWords("שלום")));
        assertEquals(List.of("كَتَبَ"), corpus.hits(QUERIES.anyWords("كتب")));
        assertEquals(List.of(overloaded), corpus.hits(QUERIES.anyWords("x")));
        assertEquals(List.of("мои"), corpus.hits(QUERIES.anyWords("мои")));
      }
    }
  }

  @Test
  void wordsJoinedToACodeByAHyphenAreNoPartOfIt() throws IOException {
    try (Corpus corpus = Corpus.of("18-volt cordless drill", "12-volt drill")) {
      assertEquals(
          List.of("18-volt cordless drill"), corpus.hits(QUERIES.allWords("18-volt-drill")));
    }
  }

  @Test
  void asYouTypeAMistypedWordComesBeforeTheCompletionsOfAShorterBeginning() throws IOException {
    try (Corpus corpus = corpus(Map.of("riding lawn mower", 40, "mortar", 30, "morning", 30))) {
      assertEquals("riding lawn mower", corpus.hits(QUERIES.asYouType().anyWords("mowr")).get(0));
    }
  }

  @Test
  void onlyTheLikelySpellingsMatchIfAsked() throws IOException {
    for (int mowers : new int[] {20, 200}) {
      try (Corpus corpus = corpus(Map.of("mower", mowers, "power", 5 * mowers, "mowr", 1))) {
        TextQueryBuilder likely = QUERIES.withLikelySpellingsOnly();
        for (TextQueryBuilder queries : List.of(likely, likely.asYouType())) {
          for (Query query : everyKind(queries, "mower")) {
            assertEquals(Set.of("mower"), Set.copyOf(corpus.hits(query)), query.toString());
          }
          for (Query query : everyKind(queries, "mowerr")) {
            assertEquals(Set.of("mower"), Set.copyOf(corpus.hits(query)), query.toString());
          }
        }
        for (Query query : everyKind(QUERIES.withEverySpelling(), "mower")) {
          assertEquals(6 * mowers + 1, corpus.searcher().count(query));
        }
      }
    }
  }

  @Test
  void wordsInTheTypedOrderComeFirst() throws IOException {
    try (Corpus corpus =
        Corpus.of("dark chocolate milk", "milk dark chocolate", "dark milk chocolate")) {
      List<String> inOrder =
          List.of("dark milk chocolate", "milk dark chocolate", "dark chocolate milk");
      for (String typed : List.of("milk chocolate", "milk chocolte", "milk choc")) {
        assertEquals(inOrder, corpus.hits(QUERIES.asYouType().anyWords(typed)), typed);
        assertEquals(inOrder, corpus.hits(QUERIES.asYouType().allWords(typed)), typed);
        assertEquals(inOrder.subList(0, 2), corpus.hits(QUERIES.asYouType().phrase(typed, 1)));
      }
    }
  }

  @Test
  void scoresAreOnTheScaleOfTheSimilarity() throws IOException {
    try (Corpus corpus = corpus(Map.of("copper kettle", 3, "kettle", 2, "copper pan", 5))) {
      Query term = new BoostQuery(new TermQuery(new Term(FIELD, "kettle")), 3);
      for (Similarity similarity : List.of(new BM25Similarity(), new ClassicSimilarity())) {
        IndexSearcher searcher = corpus.searcher();
        searcher.setSimilarity(similarity);
        assertEquals(
            Arrays.toString(searcher.search(term, 10).scoreDocs),
            Arrays.toString(
                searcher.search(new BoostQuery(QUERIES.anyWords("kettle"), 3), 10).scoreDocs));
      }
    }
  }

  @Test
  void aMisspellingNeverOutranksTheTypedWordInALikeDocument() throws IOException {
    for (int typed : new int[] {1, 50, 2000}) {
      for (int other : new int[] {1, 50, 2000}) {
        try (Corpus corpus = corpus(Map.of("marble top", typed, "marbel top", other, "x y", 99))) {
          for (String text : List.of("marble", "marble top")) {
            List<String> hits = corpus.hits(QUERIES.withEverySpelling().anyWords(text));
            assertEquals(typed, hits.indexOf("marbel top"));
          }
        }
      }
    }
  }

  @Test
  void statisticsAreAskedForUnderEachTermsOwnFrequencies() throws IOException {
    try (Corpus corpus = corpus(Map.of("cart cart", 3, "cast", 2, "carton", 4))) {
      IndexReader reader = corpus.searcher().getIndexReader();
      List<Term> asked = new ArrayList<>();
      IndexSearcher searcher =
          new IndexSearcher(reader) {
            @Override
            public TermStatistics termStatistics(Term term, int docFreq, long totalFreq)
                throws IOException {
              asked.add(term);
              assertEquals(reader.docFreq(term), docFreq, term.toString());
              assertEquals(reader.totalTermFreq(term), totalFreq, term.toString());
              return super.termStatistics(term, docFreq, totalFreq);
            }
          };
      for (TextQueryBuilder queries : List.of(QUERIES, QUERIES.asYouType())) {
        for (Query query : everyKind(queries, "caxt")) {
          asked.clear();
          assertEquals(1, searcher.search(query, 1).scoreDocs.length);
          assertFalse(asked.isEmpty());
        }
      }
    }
  }

  private static List<Query> everyKind(TextQueryBuilder queries, String text) {
    return List.of(
        queries.anyWords(text),
        queries.mostWords(text, 1),
        queries.allWords(text),
        queries.phrase(text));
  }

  private static Corpus corpus(Map<String, Integer> copies) throws IOException {
    List<String> texts = new ArrayList<>();
    new TreeMap<>(copies).forEach((text, count) -> texts.addAll(Collections.nCopies(count, text)));
    return Corpus.of(Layout.STOCK, STANDARD, texts);
  }
}
