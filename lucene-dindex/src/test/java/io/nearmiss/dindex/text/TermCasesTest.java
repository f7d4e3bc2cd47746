package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.QUERIES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.SearchStats;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.dindex.suggest.Suggester;
import io.nearmiss.dindex.text.Corpus.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.Query;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Faults that users report against other engines' search for single terms. */
@ParameterizedClass
@EnumSource(Layout.class)
class TermCasesTest {
  private static final EditDistance SWAPS = EditDistance.LEVENSHTEIN.withTranspositions();

  @Parameter Layout layout;

  @Test
  void anyNumberOfEditsCanBeAskedFor() throws IOException {
    String value = "lighthouse keeper";
    try (Corpus corpus = Corpus.ofValues(layout, List.of(value))) {
      assertEquals(List.of(value), corpus.hits(DIndexQuery.within(FIELD, "lihthose keper", 3)));
      assertEquals(List.of(), corpus.hits(DIndexQuery.within(FIELD, "lihthose keper", 2)));
      for (int edits = 1; edits <= value.length(); edits++) {
        String query = "#".repeat(edits) + value.substring(edits);
        assertEquals(List.of(new Neighbor(value, edits, 1)), corpus.terms().within(query, edits));
        assertEquals(List.of(), corpus.terms().within(query, edits - 1));
      }
    }
  }

  @Test
  void noMatchIsDroppedHoweverManyThereAre() throws IOException {
    for (int count : new int[] {60, 5000}) {
      List<String> terms =
          IntStream.range(0, count).mapToObj(i -> "kettle" + (char) (0x4E00 + i)).toList();
      try (Corpus corpus = Corpus.ofValues(layout, terms)) {
        assertEquals(50, corpus.searcher().count(new FuzzyQuery(new Term(FIELD, "kettle"))));
        assertEquals(count, corpus.terms().within("kettle", 1).size());
        for (Query query :
            List.of(
                DIndexQuery.within(FIELD, "kettle", 1),
                DIndexQuery.nearest(FIELD, "kettle", count),
                QUERIES.allWords("kettle"),
                QUERIES.asYouType().allWords("ke"),
                QUERIES.asYouType().phrase("ketle"))) {
          assertEquals(count, corpus.scored(query).size(), query.toString());
        }
      }
    }
  }

  @Test
  void resultsDoNotDependOnSegments() throws IOException {
    Random random = new Random(1);
    List<String> texts =
        Stream.generate(() -> word(random) + " " + word(random)).limit(300).toList();
    try (Corpus one = Corpus.of(Layout.STOCK, Corpus.STANDARD, texts);
        Corpus other = Corpus.of(layout, Corpus.STANDARD, texts)) {
      for (int i = 0; i < 20; i++) {
        String word = word(random);
        assertEquals(one.terms().within(word, 2), other.terms().within(word, 2));
        assertEquals(one.terms().nearest(word, 5), other.terms().nearest(word, 5));
        assertEquals(
            new Suggester(one.terms()).suggest(word, 5),
            new Suggester(other.terms()).suggest(word, 5));
        for (Query query :
            List.of(
                DIndexQuery.within(FIELD, word, 2),
                DIndexQuery.nearest(FIELD, word, 5),
                QUERIES.asYouType().anyWords(word + " " + word(random)))) {
          assertEquals(one.scored(query).toString(), other.scored(query).toString());
        }
      }
    }
  }

  @Test
  void shortTermsMatchLikeAnyOthers() throws IOException {
    try (Corpus corpus = Corpus.of(layout, "ax", "o", "box", "cat")) {
      assertEquals(List.of("ax", "box", "o"), terms(corpus.terms().within("ox", 1)));
      assertEquals(List.of("ax", "o", "box"), corpus.hits(DIndexQuery.within(FIELD, "ox", 1)));
      assertEquals(List.of("o", "ax"), terms(corpus.terms().within("", 2)));
      assertEquals(List.of("o"), terms(corpus.terms().within("q", 1)));
      assertEquals(
          List.of("ax", "o", "box"),
          corpus.hits(QUERIES.withTypos(Typos.radius(1)).allWords("ox")));
    }
  }

  @Test
  void aCharacterBeyond16BitsIsOneEdit() throws IOException {
    try (Corpus corpus = Corpus.ofValues(layout, List.of("a😀b", "𠀀𠀁𠀂"))) {
      for (String query : List.of("ab", "axb", "a😁b", "a😀😀b")) {
        assertEquals(List.of(new Neighbor("a😀b", 1, 1)), corpus.terms().within(query, 1));
      }
      assertEquals(
          List.of(new Neighbor("𠀀𠀁𠀂", 1, 1)),
          corpus.terms().within("𠀁𠀀𠀂", Tolerance.radius(1).measuredBy(SWAPS)));
    }
  }

  @Test
  void longTextInAnyScriptTakesTheWorkOfLatinText() throws IOException {
    long latin = distancesToFindLongText('a');
    for (int firstLetter : new int[] {'ก', 'а', '一', 0x20000}) {
      assertTrue(distancesToFindLongText(firstLetter) <= 2 * latin);
    }
  }

  private long distancesToFindLongText(int firstLetter) throws IOException {
    Random random = new Random(1);
    List<String> values =
        Stream.generate(
                () -> new String(random.ints(200, firstLetter, firstLetter + 26).toArray(), 0, 200))
            .limit(200)
            .toList();
    int[] query = values.get(7).codePoints().toArray();
    query[3] = firstLetter + 30;
    query[150] = firstLetter + 31;
    try (Corpus corpus = Corpus.ofValues(layout, values)) {
      SearchStats stats = new SearchStats();
      assertEquals(
          List.of(new Neighbor(values.get(7), 2, 1)),
          corpus.terms().withStats(stats).within(new String(query, 0, 200), 2));
      return stats.distances();
    }
  }

  @Test
  void aTypoMayBeAnywhereEvenInTheFirstLetter() throws IOException {
    try (Corpus corpus = Corpus.of(layout, "kangaroo")) {
      for (String query : List.of("cangaroo", "angaroo", "xkangaroo", "kangarop", "kanxaroo")) {
        assertEquals(List.of("kangaroo"), corpus.hits(DIndexQuery.within(FIELD, query, 1)));
        assertEquals(List.of("kangaroo"), corpus.hits(QUERIES.allWords(query)));
        assertEquals(List.of("kangaroo"), terms(new Suggester(corpus.terms()).suggest(query, 1)));
      }
    }
  }

  @Test
  void swapsGiveTheHitsOfAFullScan() throws IOException {
    List<String> all = new ArrayList<>(List.of("n", "o", "w"));
    for (int i = 0; all.get(i).length() < 4; i++) {
      all.addAll(List.of(all.get(i) + "n", all.get(i) + "o", all.get(i) + "w"));
    }
    for (List<String> values : List.of(List.of("no", "on", "own"), all)) {
      try (Corpus corpus = Corpus.ofValues(layout, values)) {
        for (String query : values) {
          for (int radius : new int[] {1, 2}) {
            assertEquals(
                values.stream()
                    .map(value -> new Neighbor(value, PlainText.distance(query, value), 1))
                    .filter(neighbor -> neighbor.distance() <= radius)
                    .sorted()
                    .toList(),
                corpus.terms().within(query, Tolerance.radius(radius).measuredBy(SWAPS)));
          }
        }
      }
    }
  }

  @Test
  void deletedWordsAreNeverSuggested() throws IOException {
    for (boolean softly : new boolean[] {false, true}) {
      try (Corpus corpus = Corpus.of(layout, "kettle", "kettle", "kattle")) {
        corpus.delete("kettle", softly);
        Suggester suggester = new Suggester(corpus.terms());
        assertEquals(List.of("kattle"), terms(suggester.suggest("kittle", 5)));
        assertEquals(Optional.of("kattle"), suggester.didYouMean("kettle", Corpus.STANDARD));
        assertEquals(List.of("kattle"), terms(corpus.terms().nearest("kittle", 5)));
        assertEquals(List.of("kattle"), corpus.hits(DIndexQuery.nearest(FIELD, "kettle", 1)));
      }
    }
  }

  @Test
  void nearerTermsScoreHigherWhateverTheirFrequencies() throws IOException {
    List<String> inOrder = List.of("pebble", "pebbly", "pobbly");
    for (String common : inOrder) {
      List<String> texts = new ArrayList<>(Collections.nCopies(100, common));
      texts.addAll(List.of("pobbly", "pebbly", "pebble"));
      try (Corpus corpus = Corpus.of(layout, Corpus.STANDARD, texts)) {
        for (Query query :
            List.of(
                DIndexQuery.within(FIELD, "pebble", 2),
                DIndexQuery.nearest(FIELD, "pebble", 3),
                QUERIES.withTypos(Typos.radius(2)).allWords("pebble"))) {
          assertEquals(
              texts.stream().sorted(Comparator.comparing(inOrder::indexOf)).toList(),
              corpus.hits(query));
        }
      }
    }
  }

  private static String word(Random random) {
    int length = 4 + random.nextInt(4);
    return new String(random.ints(length, 'a', 'd').toArray(), 0, length);
  }

  private static List<String> terms(List<Neighbor> neighbors) {
    return neighbors.stream().map(Neighbor::term).toList();
  }
}
