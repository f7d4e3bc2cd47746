package io.nearmiss.dindex.suggest;

import static io.nearmiss.dindex.text.Corpus.STANDARD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.text.Analyzers;
import io.nearmiss.dindex.text.Corpus;
import io.nearmiss.dindex.text.Corpus.Layout;
import java.io.IOException;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggesterTest {
  private static final List<String> SHOP =
      List.of(
          "copper kettle",
          "copper pan",
          "cattle feed",
          "cattle fence",
          "cattle grid",
          "tea pot",
          "lighthouse lamp",
          "bookshelf kt 4416",
          "spare batteries");

  @ParameterizedTest
  @CsvSource({
    "adress, address, dress",
    "recieve, receive, relieve",
    "cafe, café, cake",
    "seperate, separate, serrate",
    "ketle, kettle, ketls"
  })
  void aLikelySlipBeatsAnUnlikelyOneToACommonerWord(String typed, String meant, String other) {
    List<Neighbor> neighbors = List.of(neighbor(typed, other, 100), neighbor(typed, meant, 10));
    assertEquals(meant, Suggester.rank(typed, neighbors, 1).get(0).term());
  }

  @Test
  void theCommonerWordWinsBetweenLikeSlipsAndTheWordItselfIsLeftOut() {
    List<Neighbor> neighbors =
        List.of(new Neighbor("bat", 0, 99), new Neighbor("bit", 1, 5), new Neighbor("but", 1, 50));
    assertEquals(List.of(neighbors.get(2), neighbors.get(1)), Suggester.rank("bat", neighbors, 5));
  }

  @Test
  void theBestFewAreTheFirstOfAllInAnyOrderOfArrival() {
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      String typed = word(random);
      List<Neighbor> neighbors = new ArrayList<>();
      Stream.generate(() -> word(random))
          .distinct()
          .filter(term -> !term.equals(typed))
          .limit(40)
          .forEach(term -> neighbors.add(neighbor(typed, term, 1L << random.nextInt(30))));
      Slips slips = new Slips(typed);
      Comparator<Neighbor> byCost =
          Comparator.comparingDouble(n -> Ranking.rarity(n.count()) + slips.costOf(n.term()));
      List<Neighbor> all = neighbors.stream().sorted().sorted(byCost).toList();
      Collections.shuffle(neighbors, random);
      assertEquals(all.subList(0, 3), Suggester.rank(typed, neighbors, 3));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "coper ketle, copper kettle",
    "'The  COPPER, ketle!', 'The  COPPER, kettle!'",
    "cottle copper, kettle copper",
    "cottle feed, cattle feed",
    "teapot, tea pot",
    "Coper KETLE, Copper KETTLE",
    "Teapot, Tea pot",
    "'coper,ketle,2', 'copper,kettle,2'",
    "light house lamp, lighthouse lamp",
    "lihthose, lighthouse",
    "lyhthose lamp, lighthouse lamp",
    "bookshelv KT-4410, bookshelf KT-4410",
    "zzzzqqqq ketle, zzzzqqqq kettle"
  })
  void aTextIsMendedAndOtherwiseLeftAsTyped(String typed, String meant) throws IOException {
    try (Corpus corpus = Corpus.of(Layout.SIDECAR, STANDARD, SHOP)) {
      assertEquals(Optional.of(meant), new Suggester(corpus.terms()).didYouMean(typed, STANDARD));
    }
  }

  @Test
  void aTextThatIsRightOrHopelessGetsNoSuggestion() throws IOException, ParseException {
    try (Corpus corpus = Corpus.of(Layout.SIDECAR, STANDARD, SHOP)) {
      Suggester suggester = new Suggester(corpus.terms());
      for (String text :
          List.of("copper kettle", "Cattle", "copper fence", "zzzzqqqq", "4410", "", "?")) {
        assertEquals(Optional.empty(), suggester.didYouMean(text, STANDARD), text);
      }
      assertEquals(
          Optional.empty(), suggester.didYouMean("pan", Analyzers.withSynonyms("pan, pat")));
    }
  }

  /** A shop in which each of these texts has commoner neighbours, that meet the other words. */
  private static Corpus hardware() throws IOException {
    List<String> texts =
        new ArrayList<>(
            List.of(
                "ant trap",
                "weed killer",
                "11 cu ft",
                "we don't charge",
                "the printer's tray",
                "the spare parts",
                "out of stock",
                "door bell",
                "vaccum bag"));
    for (int i = 0; i < 300; i++) {
      texts.addAll(
          List.of(
              "bug and moss killer",
              "11 cut it",
              "we change the printers ports",
              "outdoor vacuum hose",
              "shop example address"));
    }
    return Corpus.of(Layout.STOCK_IN_20_SEGMENTS, STANDARD, texts);
  }

  @Test
  void rightTextIsLeftAloneBesideCommonerNeighbours() throws IOException {
    try (Corpus corpus = hardware()) {
      Suggester suggester = new Suggester(corpus.terms());
      for (String text :
          List.of(
              "ant killer",
              "11 cu ft",
              "we don’t charge",
              "the printer's parts",
              "https://shop.example/adress",
              "adress@shop.example",
              "vaccum bag",
              "maul")) {
        assertEquals(Optional.empty(), suggester.didYouMean(text, STANDARD), text);
      }
    }
  }

  @Test
  void knownWordsAreMendedOnlyWhereTheTextFindsNothing() throws IOException {
    try (Corpus corpus = hardware()) {
      Suggester suggester = new Suggester(corpus.terms());
      assertEquals(Optional.of("vacuum hose"), suggester.didYouMean("vaccum hose", STANDARD));
      assertEquals(Optional.of("outdoor hose"), suggester.didYouMean("out door hose", STANDARD));
    }
  }

  @Test
  void aSuggestionNeverFindsLessThanTheTypedText() throws IOException {
    Random random = new Random(3);
    List<List<String>> documents = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      documents.add(
          List.of(word(random) + "ab", word(random), "nn" + "aeo".charAt(i % 100 / 49) + "nn"));
    }
    int suggested = 0;
    try (Corpus corpus =
        Corpus.of(
            Layout.SIDECAR, STANDARD, documents.stream().map(d -> String.join(" ", d)).toList())) {
      Suggester suggester = new Suggester(corpus.terms());
      for (int i = 0; i < 300; i++) {
        List<String> typed = new ArrayList<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
          typed.add(documents.get(97 + random.nextInt(4)).get(random.nextInt(3)));
        }
        Optional<String> meant = suggester.didYouMean(String.join(" ", typed), STANDARD);
        if (meant.isPresent()) {
          suggested++;
          List<String> words = List.of(meant.get().split(" ", -1));
          assertTrue(
              documents.stream().filter(d -> d.containsAll(words)).count()
                  >= documents.stream().filter(d -> d.containsAll(typed)).count(),
              typed + " to " + words);
        }
      }
    }
    assertTrue(suggested > 0);
  }

  @Test
  void aChoiceBetweenTwoLikelyWordsHasLessConfidence() throws IOException {
    try (Corpus corpus = Corpus.of("bitter orange", "butter dish", "kettle")) {
      Suggester suggester = new Suggester(corpus.terms());
      assertTrue(suggester.correct("ketle", STANDARD).orElseThrow().confidence() > 0.9);
      assertTrue(suggester.correct("botter", STANDARD).orElseThrow().confidence() < 0.5);
      assertTrue(suggester.correct("botter dish", STANDARD).orElseThrow().confidence() > 0.9);
    }
  }

  @Test
  void anUnstemmedFieldSuggestsWordsWhereAStemmedOneHasOnlyStems() throws IOException {
    try (Corpus stemmed = Corpus.of(Layout.SIDECAR, new EnglishAnalyzer(), SHOP);
        Corpus plain = Corpus.of(Layout.SIDECAR, STANDARD, SHOP)) {
      assertEquals(1, stemmed.terms().count("batteri"));
      assertEquals(
          List.of(new Neighbor("batteries", 1, 1)),
          new Suggester(plain.terms()).suggest("batteris", 5));
    }
  }

  @Test
  void shardsWhoseCountsAreSummedSuggestWhatOneIndexDoes() throws IOException {
    Random random = new Random(2);
    List<String> texts =
        Stream.generate(() -> word(random) + " " + word(random)).limit(600).toList();
    try (Corpus whole = Corpus.of(Layout.SIDECAR, STANDARD, texts);
        Corpus left = Corpus.of(Layout.STOCK, STANDARD, texts.subList(0, 200));
        Corpus right = Corpus.of(Layout.STOCK, STANDARD, texts.subList(200, 600))) {
      Suggester one = new Suggester(whole.terms());
      Suggester many =
          new Suggester(
              new Summed(Lexicon.of(left.terms()), Lexicon.of(right.terms())), Corpus.FIELD);
      for (int i = 0; i < 50; i++) {
        String word = word(random) + word(random);
        assertEquals(one.suggest(word, 5), many.suggest(word, 5));
        String text = word + " " + word(random);
        assertEquals(one.didYouMean(text, STANDARD), many.didYouMean(text, STANDARD));
      }
    }
  }

  @Test
  void aWordThatIsIndexedStillGetsFarSuggestions() throws IOException {
    try (Corpus corpus = Corpus.of("lighthouse", "lightxyzse")) {
      assertEquals(
          List.of(new Neighbor("lighthouse", 3, 1)),
          new Suggester(corpus.terms()).suggest("lightxyzse", 3));
    }
  }

  @Test
  void documentsThatAFilterHidesHaveNoPartInSuggestions() throws IOException {
    List<String> visible = List.of("copper", "kettle", "cattle", "cattle", "tea", "pot");
    List<String> all = new ArrayList<>(Collections.nCopies(20, "copper kettle tea pot"));
    all.addAll(visible);
    Query filter = new TermInSetQuery("id", visible.stream().map(BytesRef::new).toList());
    for (Layout layout : Layout.values()) {
      try (Corpus shared = Corpus.of(layout, STANDARD, all);
          Corpus own = Corpus.of(layout, STANDARD, visible)) {
        Suggester filtered = new Suggester(shared.terms().withFilter(filter));
        assertEquals(Optional.of("copper cattle"), filtered.didYouMean("copper cottle", STANDARD));
        assertEquals(
            new Suggester(own.terms()).didYouMean("teapot", STANDARD),
            filtered.didYouMean("teapot", STANDARD));
      }
    }
  }

  @Test
  void aMistakeIsRefusedWithItsCause() throws IOException {
    try (Corpus corpus = Corpus.of("kettle")) {
      Suggester suggester = new Suggester(corpus.terms());
      assertThrows(IllegalArgumentException.class, () -> suggester.suggest("kettle", 0));
      String message =
          assertThrows(
                  IllegalArgumentException.class,
                  () -> suggester.didYouMean("a ".repeat(2000), STANDARD))
              .getMessage();
      assertTrue(message.contains("1024 words"), message);
    }
  }

  private record Summed(Lexicon left, Lexicon right) implements Lexicon {
    @Override
    public List<List<Neighbor>> find(List<Lookup> lookups) throws IOException {
      List<List<Neighbor>> first = left.find(lookups);
      List<List<Neighbor>> second = right.find(lookups);
      List<List<Neighbor>> summed = new ArrayList<>();
      for (int i = 0; i < lookups.size(); i++) {
        Map<String, Neighbor> byTerm = new TreeMap<>();
        Stream.concat(first.get(i).stream(), second.get(i).stream())
            .forEach(
                n ->
                    byTerm.merge(
                        n.term(),
                        n,
                        (a, b) -> new Neighbor(a.term(), a.distance(), a.count() + b.count())));
        summed.add(List.copyOf(byTerm.values()));
      }
      return summed;
    }

    @Override
    public long[] together(List<Pair> pairs) throws IOException {
      long[] sums = left.together(pairs);
      long[] more = right.together(pairs);
      for (int i = 0; i < sums.length; i++) {
        sums[i] += more[i];
      }
      return sums;
    }
  }

  private static Neighbor neighbor(String typed, String term, long count) {
    return new Neighbor(
        term, EditDistance.LEVENSHTEIN.withTranspositions().between(typed, term), count);
  }

  private static String word(Random random) {
    StringBuilder word = new StringBuilder();
    random.ints(2 + random.nextInt(4), 0, 5).forEach(letter -> word.append("aeéln".charAt(letter)));
    return word.toString();
  }
}
