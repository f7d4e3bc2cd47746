package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.STANDARD;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.text.Corpus.Layout;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.miscellaneous.KeepWordFilter;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.junit.jupiter.api.Test;

class StopWordsTest {
  private static final Analyzer COLOURS =
      new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
          Tokenizer words = new StandardTokenizer();
          return new TokenStreamComponents(
              words, new KeepWordFilter(words, new CharArraySet(List.of("red"), false)));
        }
      };
  private static final Analyzer ANALYZER =
      new PerFieldAnalyzerWrapper(
          new EnglishAnalyzer(), Map.of("plain", STANDARD, "colour", COLOURS));
  private static final TextQueryBuilder STEMMED = new TextQueryBuilder(ANALYZER).withField(FIELD);
  private static final TextQueryBuilder QUERIES = STEMMED.withCompanion(FIELD, "plain");
  private static final String RUNNING = "running with their shoes";

  @Test
  void aMisspelledStopWordCostsItsTyposAndIsNotRequired() throws IOException {
    try (Corpus corpus = corpus(RUNNING, "running shoes", "hats")) {
      Map<String, Integer> both = Map.of(RUNNING, 1, "running shoes", 1);
      for (String text : List.of("thier shoes", "running wiht shoes", "shoes wiht")) {
        assertEquals(both, typos(corpus, QUERIES.allWords(text)), text);
        Query every = QUERIES.withMinimumShouldMatch(3).anyWords(text);
        assertEquals(both.keySet(), Set.copyOf(corpus.hits(every)), text);
      }
      assertEquals(both, typos(corpus, QUERIES.phrase("thier shoes")));
      assertEquals(both, typos(corpus, QUERIES.phrase("running wiht")));
      assertEquals(Map.of(RUNNING, 1), typos(corpus, QUERIES.phrase("running with thier shoes")));
      assertEquals(Map.of(RUNNING, 2), typos(corpus, QUERIES.phrase("running wiht thier shoes")));
      assertEquals(Map.of(), typos(corpus, QUERIES.phrase("running wiht shoes")));
      assertEquals(Map.of(), typos(corpus, QUERIES.phrase("wiht thier")));
      assertEquals(Map.of(), typos(corpus, QUERIES.allWords("wiht thier")));
    }
  }

  @Test
  void aWordOfTheIndexIsNotTakenForAStopWord() throws IOException {
    try (Corpus corpus = corpus("sand paper", "pen and paper", "paper")) {
      assertEquals(List.of("sand paper"), corpus.hits(QUERIES.allWords("sand paper")));
      assertEquals(List.of("sand paper"), corpus.hits(QUERIES.phrase("sand paper")));
    }
  }

  @Test
  void aFieldThatKeepsOnlyListedWordsMakesNoWordOptional() throws IOException {
    try (Corpus corpus = corpus("red kettle", "red pan")) {
      TextQueryBuilder queries = STEMMED.withField("colour");
      for (TextQueryBuilder each : List.of(queries, queries.withCompanion("colour", "plain"))) {
        assertEquals(List.of("red kettle"), corpus.hits(each.allWords("the red ketle")));
        assertEquals(List.of("red kettle"), corpus.hits(each.phrase("red ketle")));
      }
    }
  }

  @Test
  void anUnfinishedStopWordFindsItsCompletions() throws IOException {
    try (Corpus corpus = corpus("the theater", "old toys", "old hat", "go to the theater")) {
      for (TextQueryBuilder queries : List.of(STEMMED.asYouType(), QUERIES.asYouType())) {
        for (String typed : List.of("th", "the", "The", "thea", "to the")) {
          Set<String> theaters = Set.of("the theater", "go to the theater");
          assertEquals(theaters, Set.copyOf(corpus.hits(queries.allWords(typed))), typed);
          assertEquals(theaters, Set.copyOf(corpus.hits(queries.phrase(typed))), typed);
        }
        assertEquals(List.of("old toys", "old hat"), corpus.hits(queries.allWords("old to")));
        assertEquals(List.of("old toys", "old hat"), corpus.hits(queries.phrase("old to")));
        assertEquals(List.of("go to the theater"), corpus.hits(queries.phrase("go to the")));
        assertEquals(List.of(), corpus.hits(queries.allWords("the ")));
      }
    }
  }

  @Test
  void aStopWordTypedWithoutSpacesKeepsItsPlace() throws IOException {
    try (Corpus corpus = corpus("black and decker drill", "18 in. shelf", "black decker", "cab")) {
      assertEquals(
          Map.of("black and decker drill", 2), typos(corpus, QUERIES.allWords("blackanddecker")));
      assertEquals(Map.of("18 in. shelf", 1), typos(corpus, QUERIES.allWords("18in shelf")));
      assertEquals(Map.of(), typos(corpus, QUERIES.allWords("cabin")));
    }
  }

  private static Map<String, Integer> typos(Corpus corpus, Query query) throws IOException {
    Map<String, Integer> typos = new HashMap<>();
    for (ScoreDoc hit : corpus.scored(query)) {
      typos.put(corpus.textOf(hit.doc), TextQueryBuilder.typosOf(hit.score));
    }
    return typos;
  }

  private static Corpus corpus(String... texts) throws IOException {
    return new Corpus(
        Layout.SIDECAR,
        ANALYZER,
        List.of(texts),
        t -> List.of(Corpus.text(FIELD, t), Corpus.text("plain", t), Corpus.text("colour", t)));
  }
}
