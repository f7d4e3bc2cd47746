package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.STANDARD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.text.Corpus.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.search.Query;
import org.junit.jupiter.api.Test;

/** Shards that share their words find the hits of one index. */
class ShardedTextTest {
  private static final Analyzer ANALYZER =
      new PerFieldAnalyzerWrapper(new EnglishAnalyzer(), Map.of("plain", STANDARD));
  private static final TextQueryBuilder STEMMED =
      new TextQueryBuilder(ANALYZER).withField(FIELD).withCompanion(FIELD, "plain");
  private static final List<String> STEMS =
      List.of("run", "runn", "mow", "pow", "tow", "light", "night", "the", "wit", "cre", "crè");
  private static final List<String> ENDINGS = List.of("", "", "s", "er", "ers", "ing", "ed", "h");

  @Test
  void aCompanionsWordOnOneShardFindsItsStemOnAnother() throws IOException {
    try (Corpus east = corpus(List.of("running shoes", "hats"));
        Corpus west = corpus(List.of("he runs", "caps"))) {
      TextQuery query = (TextQuery) STEMMED.allWords("runnign");
      assertTrue(query.dependsOnOtherDocuments());
      IndexWords all = query.wordsIn(east.searcher()).plus(query.wordsIn(west.searcher()));
      assertEquals(List.of("he runs"), west.hits(query.withWords(all)));
    }
  }

  @Test
  void aMisspellingOnAShardThatLacksTheWordDoesNotOutrankIt() throws IOException {
    List<String> pans = new ArrayList<>(Collections.nCopies(99, "steel pan"));
    pans.add("copper ketle");
    try (Corpus east = corpus(Collections.nCopies(100, "copper kettle"));
        Corpus west = corpus(pans)) {
      TextQuery query =
          (TextQuery)
              new TextQueryBuilder(ANALYZER)
                  .withField("plain")
                  .withEverySpelling()
                  .anyWords("kettle");
      Query shared =
          query.withWords(query.wordsIn(east.searcher()).plus(query.wordsIn(west.searcher())));
      assertTrue(west.scored(shared).get(0).score < east.scored(shared).get(0).score);
    }
  }

  @Test
  void everyKindOfQueryHasTheSameHitsHoweverTheIndexIsCut() throws IOException {
    Random random = new Random(1);
    List<String> texts = new ArrayList<>(Collections.nCopies(120, "mowers"));
    while (texts.size() < 200) {
      texts.add(word(random) + " " + word(random));
    }
    Collections.shuffle(texts, random);
    try (Corpus whole = corpus(texts);
        Corpus first = corpus(texts.subList(0, 10));
        Corpus second = corpus(texts.subList(10, 80));
        Corpus third = corpus(texts.subList(80, 200))) {
      List<Corpus> shards = List.of(first, second, third);
      for (int i = 0; i < 300; i++) {
        TextQuery query = query(random);
        IndexWords all = new IndexWords(Map.of(), Map.of());
        for (Corpus shard : shards) {
          all = all.plus(query.wordsIn(shard.searcher()));
        }
        List<String> hits = new ArrayList<>();
        for (Corpus shard : shards) {
          hits.addAll(shard.hits(query.dependsOnOtherDocuments() ? query.withWords(all) : query));
        }
        assertEquals(
            whole.hits(query).stream().sorted().toList(),
            hits.stream().sorted().toList(),
            query.toString());
      }
    }
  }

  private static TextQuery query(Random random) {
    TextQueryBuilder queries =
        random.nextBoolean() ? STEMMED : new TextQueryBuilder(ANALYZER).withField("plain");
    queries = random.nextInt(3) == 0 ? queries.asYouType() : queries;
    queries = random.nextInt(3) == 0 ? queries.withLikelySpellingsOnly() : queries;
    String text = (random.nextBoolean() ? "" : mistyped(random) + " ") + mistyped(random);
    Query query =
        switch (random.nextInt(3)) {
          case 0 -> queries.anyWords(text);
          case 1 -> queries.allWords(text);
          default -> queries.phrase(text);
        };
    return query instanceof TextQuery withWords ? withWords : query(random);
  }

  private static String word(Random random) {
    return STEMS.get(random.nextInt(STEMS.size())) + ENDINGS.get(random.nextInt(ENDINGS.size()));
  }

  private static String mistyped(Random random) {
    StringBuilder word = new StringBuilder(word(random));
    if (random.nextBoolean()) {
      word.setCharAt(random.nextInt(word.length()), "emnpt".charAt(random.nextInt(5)));
    }
    return word.toString();
  }

  private static Corpus corpus(List<String> texts) throws IOException {
    return new Corpus(
        Layout.STOCK,
        ANALYZER,
        texts,
        text -> List.of(Corpus.text(FIELD, text), Corpus.text("plain", text)));
  }
}
