package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.QUERIES;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.text.Corpus.Layout;
import java.io.IOException;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.search.Query;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Faults that users report against other engines' search for text. */
@ParameterizedClass
@EnumSource(Layout.class)
class TextCasesTest {
  @Parameter Layout layout;

  @Test
  void aSizeWithoutItsSpaceBeatsAnotherSizeOfTheSameUnit() throws IOException {
    try (Corpus corpus = Corpus.of("750 ml", "250ml", "copper kettle", "tea pot")) {
      assertEquals(List.of("250ml", "750 ml"), corpus.hits(Corpus.QUERIES.anyWords("250 ml")));
    }
  }

  @Test
  void variantsNeverOutrankTheExactWord() throws IOException {
    String longAndExact = "marble " + "stone ".repeat(500);
    List<String> texts =
        new ArrayList<>(List.of("marbel marbie", "marbel ".repeat(50), longAndExact));
    texts.addAll(Collections.nCopies(50, "marble stone"));
    try (Corpus corpus = Corpus.of(layout, Corpus.STANDARD, texts)) {
      assertEquals(51, corpus.hits(QUERIES.anyWords("marble")).size());
      List<String> byRelevance = corpus.hits(QUERIES.withEverySpelling().anyWords("marble"));
      assertEquals(texts.size(), byRelevance.size());
      assertEquals(texts.subList(3, 53), byRelevance.subList(0, 50));
      for (Query query : List.of(QUERIES.allWords("marble"), QUERIES.phrase("marble"))) {
        List<String> hits = corpus.hits(query);
        assertEquals(texts.size(), hits.size());
        assertEquals("marble stone", hits.get(0));
        assertEquals(longAndExact, hits.get(50));
      }
    }
  }

  @Test
  void aPhraseMayHaveTyposInAnyWord() throws IOException {
    try (Corpus corpus =
        Corpus.of(layout, "a copper kettle", "kettle of copper", "copper tea kettle")) {
      for (String text : List.of("coper kettle", "copper ketle", "a cpoper kettel")) {
        assertEquals(List.of("a copper kettle"), corpus.hits(QUERIES.phrase(text)));
      }
      assertEquals(List.of(), corpus.hits(QUERIES.phrase("kettle coper")));
    }
  }

  @Test
  void splitAndJoinedWordsAreFoundBelowTheExactForm() throws IOException {
    try (Corpus corpus = Corpus.of(layout, "red tea pot", "red teapot", "red pot tea")) {
      List<String> joinedFirst = List.of("red teapot", "red tea pot");
      assertEquals(joinedFirst, corpus.hits(QUERIES.allWords("teapot")));
      assertEquals(joinedFirst, corpus.hits(QUERIES.anyWords("teapot")));
      assertEquals(joinedFirst, corpus.hits(QUERIES.phrase("red teapot")));
      assertEquals(
          List.of("red tea pot", "red teapot"), corpus.hits(QUERIES.phrase("red tea pot")));
      assertEquals(
          List.of("red tea pot", "red pot tea", "red teapot"),
          corpus.hits(QUERIES.allWords("tea pot")));
      assertEquals(
          List.of("red teapot"), corpus.hits(QUERIES.withoutSplitsAndJoins().allWords("teapot")));
    }
  }

  @Test
  void longQueriesRunPastTheClauseLimit() throws IOException {
    Random random = new Random(1);
    for (int count : new int[] {286, 3000}) {
      List<String> words =
          Stream.generate(() -> new String(random.ints(6, 'a', 'z').toArray(), 0, 6))
              .limit(count)
              .toList();
      String document = String.join(" ", words);
      String typed = String.join(" ", words.stream().map(word -> "z" + word.substring(1)).toList());
      try (Corpus corpus = Corpus.of(layout, document, words.get(0))) {
        assertEquals(List.of(document), corpus.hits(QUERIES.allWords(typed)));
        assertEquals(List.of(document), corpus.hits(QUERIES.phrase(typed)));
        assertEquals(List.of(document, words.get(0)), corpus.hits(QUERIES.anyWords(typed)));
        assertEquals(
            count, TextQueryBuilder.typosOf(corpus.scored(QUERIES.phrase(typed)).get(0).score));
        assertEquals(List.of(document), corpus.hits(DIndexQuery.within("id", typed, count)));
      }
    }
  }

  @Test
  void codesAndNumbersAreNotCorrectedUnlessAsked() throws IOException {
    List<List<String>> pairs =
        List.of(
            List.of("KT-4410", "KT-4416"),
            List.of("1987", "1997"),
            List.of("ABCD-12", "ABCE-12"),
            List.of("x200mk", "x200nk"),
            List.of("12.50", "12.80"),
            List.of("١٩٨٧", "١٩٩٧"),
            List.of("1987", "19 87"));
    for (Analyzer analyzer : List.of(Corpus.STANDARD, new WhitespaceAnalyzer())) {
      TextQueryBuilder queries = new TextQueryBuilder(analyzer).withField(FIELD);
      for (List<String> pair : pairs) {
        String typed = pair.get(0);
        try (Corpus corpus = Corpus.of(layout, analyzer, pair)) {
          assertEquals(List.of(typed), corpus.hits(queries.allWords(typed)));
          assertEquals(List.of(typed), corpus.hits(queries.anyWords(typed)));
          assertEquals(List.of(typed), corpus.hits(queries.asYouType().phrase(typed)));
          assertEquals(pair, corpus.hits(queries.withTypos(Typos.radius(1)).allWords(typed)));
          assertEquals(
              pair, corpus.hits(queries.withTypos(Typos.AUTO.evenInCodes()).allWords(typed)));
        }
      }
    }
  }

  @Test
  void aSynonymLeavesTypoToleranceOn() throws IOException, ParseException {
    List<String> rules =
        List.of("sofa, couch", "sofa => sofa, couch", "sofa => couch", "sofa, couch, love seat");
    try (Corpus corpus = Corpus.of(layout, "red sofs", "red couch", "red touch", "red table")) {
      for (String rule : rules) {
        TextQueryBuilder queries =
            new TextQueryBuilder(Analyzers.withSynonyms(rule)).withField(FIELD);
        assertEquals(List.of("red couch", "red sofs"), corpus.hits(queries.allWords("sofa")), rule);
        assertEquals(
            List.of("red couch", "red sofs"), corpus.hits(queries.phrase("red sofa")), rule);
      }
    }
  }
}
