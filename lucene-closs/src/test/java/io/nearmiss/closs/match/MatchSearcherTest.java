package io.nearmiss.closs.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.joining;

import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.ExitableDirectoryReader.ExitingReaderException;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.tests.search.CheckHits;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.ThreadInterruptedException;

public class MatchSearcherTest extends LuceneTestCase {
  private static final MatchFields NAME = MatchFields.of("name");

  private static List<ScoredMatch> best(String text, String... values) throws IOException {
    return MatchSearcher.ofRows(NAME, Stream.of(values).map(List::of).toList()).best(text, 10);
  }

  /** The first value is the right one. */
  private static void assertLikely(String text, String... values) throws IOException {
    ScoredMatch best = best(text, values).get(0);
    assertEquals(values[0], best.value());
    assertTrue(best.toString(), best.confidence() >= ScoredMatch.LIKELY);
  }

  private static void assertUnlikely(String text, String... values) throws IOException {
    for (ScoredMatch match : best(text, values)) {
      assertTrue(match.toString(), match.confidence() < ScoredMatch.LIKELY);
    }
  }

  public void testWordsMayComeInAnyOrder() throws IOException {
    assertLikely("Marta Lindqvist", "Lindqvist, Marta", "Marta Lindgren");
    assertLikely("Smith, John", "John Smith", "Smith, Joan");
  }

  public void testAnEqualValueBeatsItsNeighbours() throws IOException {
    assertLikely("Walton", "Walton", "Dalton", "Malton");
    assertEquals(1, best("WÁLTON.", "Walton", "Dalton").get(0).score(), 0);
  }

  public void testANameIsFoundInsideOtherText() throws IOException {
    assertLikely("BRAMBEL BAKERY", "CARD 4417 BRAMBLE BAKERY LEEDS", "SHELL 1182");
  }

  public void testInitialsAndShortFormsStandForWords() throws IOException {
    assertLikely("J. R. Okafor", "Joseph Okafor", "Elm Boulevard");
    assertLikely("Elm Blvd", "Elm Boulevard", "Joseph Okafor");
  }

  public void testWordsMayBeJoinedOrSplit() throws IOException {
    assertLikely("Sandhill F.C.", "Sand Hill FC", "Sandwich FC");
    assertLikely("北京市朝阳区人民医院", "朝阳区人民医院", "海淀区中医院");
  }

  public void testAnUnrelatedOrAmbiguousNameIsUnlikely() throws IOException {
    assertUnlikely("Quentin Zaragoza", "Marta Lindqvist", "Valentin Okafor");
    assertUnlikely("J Smith", "John Smith", "Jane Smith");
    assertUnlikely("Apollo 13", "Apollo 11", "Apollo 12", "Gemini 4");
    assertEquals(List.of(), best("--", "--", "Walton"));
  }

  public void testRomanNumeralsAreNumbersAndNoShortForms() throws IOException {
    String text = best("Phraates I", "Phraates II").get(0).explanation().toString();
    assertTrue(text, text.contains("ii is extra") && text.contains("numbers differ"));
    assertLikely("V. Okafor", "Vincent Okafor", "Elm Boulevard");
  }

  public void testAnotherNumberNamesAnotherThing() throws IOException {
    assertUnlikely("12 High Street", "14 High Street", "3 Mill Lane");
    assertUnlikely("12 High Street, Leeds LS1 4AB", "14 High Street, Leeds LS1 4AB", "3 Mill Lane");
    assertUnlikely("Super Bowl XXXVII", "Super Bowl XXXVIII", "World Series");
    assertUnlikely("Super Bowl XLVII", "Super Bowl XLVIII", "World Series");
    assertUnlikely("XXXVII", "XXXVIII", "World Series");
  }

  public void testDecimalsSignsAndTheOrderOfNumbersCount() throws IOException {
    assertUnlikely("Ibuprofen 1.5 mg tablets", "Ibuprofen 15 mg tablets", "Aspirin");
    assertUnlikely("Warfarin 5.1 mg", "Warfarin 1.5 mg", "Aspirin");
    assertUnlikely("Learning C++", "Learning C#", "Aspirin");
    assertUnlikely("Learning C", "Learning C#", "Aspirin");
    assertUnlikely("Blood group A+", "Blood group A-", "Aspirin");
    assertUnlikely("Flat 2, 14 Mill Lane", "Flat 14, 2 Mill Lane", "Aspirin");
    assertUnlikely("Levis Jeans 32x34", "Levis Jeans 34x32", "Aspirin");
    assertLikely("Warfarin 1,50 mg", "Warfarin 1.5 mg", "Warfarin 15 mg");
    assertLikely("Warfarin 2.0 mg", "Warfarin 2 mg", "Warfarin 20 mg");
    assertLikely("Invoice 1.5.2020", "Invoice 1/5/2020", "Aspirin");
    assertLikely("A-level Physics", "A level Physics", "Aspirin");
  }

  public void testAPointACommaOrAStrokeBelongsToItsNumber() throws IOException {
    assertUnlikely("Digoxin 0.125 mg", "Digoxin 125 mg", "Aspirin");
    assertUnlikely("Warfarin 1.125 mg", "Warfarin 1125 mg", "Aspirin");
    assertUnlikely("Ibuprofen 1,000 mg", "Ibuprofen 1 mg", "Aspirin");
    assertUnlikely("Ibuprofen 1.000 mg", "Ibuprofen 1 mg", "Aspirin");
    assertUnlikely("Pipe 1/2 in", "Pipe 12 in", "Aspirin");
    assertLikely("Ibuprofen .5 mg", "Ibuprofen 0.5 mg", "Ibuprofen 5 mg");
    assertLikely("Digoxin 0,250 mg", "Digoxin 0.25 mg", "Digoxin 250 mg");
    assertLikely("Nystatin 1,000,000 units", "Nystatin 1000000 units", "Nystatin 1,000 units");
    assertLikely("Chanel No.5", "Chanel No 5", "Aspirin");
    assertLikely("Reception 555 0134", "Reception 5550134", "Aspirin");
  }

  public void testARepeatedNumberHidesNoDifference() throws IOException {
    assertUnlikely("Timber 2x2", "Timber 2x4", "Aspirin");
    assertUnlikely("Timber 2x2", "Timber 4x2", "Aspirin");
    assertUnlikely("Timber 4x2", "Timber 2x2", "Aspirin");
    assertUnlikely("12 Mill Road Apt 14", "12 Mill Road Apt 12", "Aspirin");
    assertLikely("Onkyo NR906 Receiver NR906B", "Onkyo 7 Channel Receiver NR906B", "Aspirin");
  }

  public void testNumbersMayMoveWithTheirUnitsOrAsADate() throws IOException {
    assertLikely("Coca Cola 330ml 24 pack", "Coca Cola 24 pack 330ml", "Aspirin");
    assertLikely("Gala 31.03.2024", "Gala 2024-03-31", "Aspirin");
  }

  public void testOtherSizesAreNoRivalsOfTheRightOne() throws IOException {
    List<String> values = new ArrayList<>(nCopies(1000, "Ann Lee"));
    List<String> sizes = new ArrayList<>();
    for (int size = 0; size < 24; size++) {
      sizes.add((28 + size / 4 * 2) + "x" + (30 + size % 4 * 2));
      values.add("Levis 501 jeans " + sizes.get(size));
    }
    for (String size : sizes) {
      ScoredMatch best = best("Levi's 501 jean " + size, values.toArray(String[]::new)).get(0);
      assertEquals("Levis 501 jeans " + size, best.value());
      assertTrue(best.toString(), best.confidence() >= ScoredMatch.LIKELY);
    }
  }

  public void testOnlyAnotherCellOutweighsAnotherHouseOrSize() throws IOException {
    List<List<String>> rows = new ArrayList<>(nCopies(3000, List.of("Ann Lee", "3 Mill Lane")));
    rows.add(List.of("Ingrid Halvorsen", "12 Elkington Street, Kettering"));
    MatchSearcher records = MatchSearcher.ofRows(MatchFields.of("name", "address"), rows);
    List<String> mistyped = List.of("Ingrid Halvorsen", "14 Elkington Street, Kettering");
    assertTrue(records.best(mistyped, 1).get(0).confidence() >= ScoredMatch.LIKELY);

    List<String> values = new ArrayList<>(nCopies(3000, "3 Mill Lane"));
    values.add("12 Elkington Street, Kettering");
    values.add("221A Baker Row, Marylebone");
    values.add("Levis jeans 32x34");
    values.add("Tour de Wallonie Espoirs 1998");
    for (String other :
        List.of(
            "14 Elkington Street, Kettering",
            "221B Baker Row, Marylebone",
            "Levis jeans 34x32",
            "Tour de Wallonie Espoirs 1999")) {
      assertUnlikely(other, values.toArray(String[]::new));
    }
  }

  public void testTheExplanationSaysWhyAMatchIsDoubted() throws IOException {
    String text = best("Jeans 32x34", "Jeans 34x32").get(0).explanation().toString();
    assertTrue(text, text.contains("doubtful, as numbers change places"));
  }

  public void testAnotherGivenNameOrLoneLetterNamesAnotherThing() throws IOException {
    assertUnlikely("Dr Anna Nowak", "Dr Piotr Nowak", "Ann Lee");
    assertUnlikely("Kowalczyk, Anna", "Kowalczyk, Piotr", "Ann Lee");
    assertUnlikely("Anna Kowalczyk", "Piotr Kowalczyk", "Anna Lee");
    assertUnlikely("K. Wisniewska", "Marta Wisniewska", "Ann Lee");
    assertUnlikely("John A. Whitfield", "John B. Whitfield", "Ann Lee");
    assertUnlikely("221A Baker Street", "221B Baker Street", "3 Mill Lane");
    assertLikely("John A. Whitfield", "John Whitfield", "Ann Lee");
  }

  public void testAShortListCannotShowThatWordsAreRare() throws IOException {
    List<String> values = new ArrayList<>(List.of("Apple iPhone 15 Pro 256GB Black"));
    values.addAll(nCopies(20, "Ann Lee"));
    assertUnlikely("Apple iPhone 14 Pro 256GB Black", values.toArray(String[]::new));
  }

  public void testOneCellOfThreeIsNotEnough() throws IOException {
    List<List<String>> rows =
        List.of(List.of("Ann", "Vale", "Kettering"), List.of("Bob", "Ray", "York"));
    MatchSearcher searcher = MatchSearcher.ofRows(MatchFields.of("given", "surname", "town"), rows);
    assertTrue(
        searcher.best(List.of("", "", "Kettering"), 1).get(0).confidence() < ScoredMatch.LIKELY);
    assertTrue(
        searcher.best(List.of("Ann", "Vale", ""), 1).get(0).confidence() >= ScoredMatch.LIKELY);
  }

  public void testHyphensInAnEqualFieldDoNotCountButDecimalPointsDo() throws IOException {
    MatchSearcher searcher =
        MatchSearcher.ofRows(NAME.withEqual("zip"), List.of(List.of("Ann Lee", "1000001")));
    assertEquals(1, searcher.best(List.of("Ann Lee", "100-0001"), 1).size());
    assertEquals(0, searcher.best(List.of("Ann Lee", "100.0001"), 1).size());
  }

  public void testALoneFieldOfSingleWordsIsRefused() throws IOException {
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      FieldType noPositions = new FieldType(TextField.TYPE_NOT_STORED);
      noPositions.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
      writer.addDocument(
          List.of(
              new TextField("name", "John Smith", Field.Store.NO),
              new Field("town", "New York", noPositions)));
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        assertRefused("WholeValues", () -> new MatchSearcher(reader, "name"));
        assertRefused("WholeValues", () -> new MatchSearcher(reader, "town"));
      }
    }
  }

  public void testOneNumberMayBeWrittenInSeveralWays() throws IOException {
    assertLikely("Flat 02, Mill Lane", "Flat 2, Mill Lane", "14 High Street");
    assertLikely("Super Bowl 49", "Super Bowl XLIX", "World Series");
    assertLikely("Premier League 1998-99", "Premier League 1998/1999", "World Series");
  }

  public void testAnotherRealWordNamesAnotherThingButATypoDoesNot() throws IOException {
    assertUnlikely("Joan Smith", "John Smith", "Joan Baker", "John Okafor", "Ann Lee");
    assertLikely("Jonh Smith", "John Smith", "Joan Baker", "John Okafor", "Ann Lee");
    assertLikely("Murphy Theatre", "Murphy Theater", "Globe Theatre", "Ann Lee");
  }

  public void testRareWordsThatAgreeOutweighAMistypedNumber() throws IOException {
    List<String> values = new ArrayList<>(List.of("Ingrid Halvorsen, Elkington Street 6058"));
    values.addAll(nCopies(500, "Ann Lee, Mill Street 3127"));
    assertLikely("Ingrid Halvorsen, Elkington Street 6085", values.toArray(String[]::new));
  }

  public void testARepeatedWordCostsLessThanAnother() throws IOException {
    assertEquals(
        "Auburn Mall (Auburn)",
        best("Auburn Mall", "Auburn Mall (Albany)", "Auburn Mall (Auburn)").get(0).value());
  }

  public void testOneMoreOfAFamilyIsLessLikelyThanALoneNearMiss() throws IOException {
    ScoredMatch alone = best("Litoria hilli", "Litoria", "Bufo aurea", "Bufo rubella").get(0);
    ScoredMatch kin = best("Litoria hilli", "Litoria", "Litoria aurea", "Litoria rubella").get(0);
    assertTrue(kin.confidence() < alone.confidence() / 2);
  }

  public void testWhatAReaderHidesNeitherMatchesNorWeighs() throws IOException {
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (String name : List.of("Ann Lee", "Ann Secret", "Bob Lee")) {
        writer.addDocument(List.of(new StringField("name", name, Field.Store.NO)));
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        LeafReader hiding = hiding("Ann Secret", getOnlyLeafReader(reader));
        for (MatchFields fields : List.of(NAME, MatchFields.of("name", "name"))) {
          int cells = fields.names().size();
          List<String> query = nCopies(cells, "Ann Secret");
          assertEquals(query, new MatchSearcher(reader, fields).best(query, 1).get(0).values());
          assertEquals(
              MatchSearcher.ofRows(
                      fields, List.of(nCopies(cells, "Ann Lee"), nCopies(cells, "Bob Lee")))
                  .best(query, 3),
              new MatchSearcher(hiding, fields).best(query, 3));
        }
      }
    }
  }

  /** A reader without one term, which keeps its cache keys as security plugins do. */
  private static LeafReader hiding(String secret, LeafReader segment) {
    BytesRef hidden = new BytesRef(secret);
    return new FilterLeafReader(segment) {
      @Override
      public Terms terms(String field) throws IOException {
        return new FilterTerms(in.terms(field)) {
          @Override
          public TermsEnum iterator() throws IOException {
            return new FilterTermsEnum(in.iterator()) {
              @Override
              public BytesRef next() throws IOException {
                BytesRef term = in.next();
                return hidden.equals(term) ? in.next() : term;
              }

              @Override
              public boolean seekExact(BytesRef term) throws IOException {
                return !hidden.equals(term) && in.seekExact(term);
              }
            };
          }
        };
      }

      @Override
      public CacheHelper getCoreCacheHelper() {
        return in.getCoreCacheHelper();
      }

      @Override
      public CacheHelper getReaderCacheHelper() {
        return in.getReaderCacheHelper();
      }
    };
  }

  public void testTwoSpellingsOfOneNameAreNoRivals() throws IOException {
    assertLikely("Acme Inc", "Acme Inc", "ACME, Inc.", "Apex Inc");
  }

  public void testTheExplanationSaysWhatBecameOfEachWord() throws IOException {
    String text = best("Dr J Okafro", "Joseph Okafor Jr").get(0).explanation().toString();
    for (String line : List.of("dr is missing", "okafro = okafor", "j = joseph", "jr is extra")) {
      assertTrue(text, text.contains(line));
    }
  }

  public void testAFieldMayHaveToBeEqual() throws IOException {
    List<List<String>> rows =
        List.of(
            List.of("Ann Lee", "LS1 4AB"), List.of("Ann Lee", "YO1 7HH"), List.of("Bob Ray", ""));
    MatchSearcher strict = MatchSearcher.ofRows(NAME.withEqual("postcode"), rows);
    assertEquals(rows.subList(1, 2), rowsOf(strict.best(List.of("Anne Lee", "yo17hh"), 5)));
    assertEquals(List.of(), strict.best(List.of("Ann Lee", ""), 5));
    assertEquals(List.of(), strict.best(List.of("Bob Ray", "LS1 4AB"), 5));
    MatchSearcher lenient = MatchSearcher.ofRows(NAME.withEqualOrEmpty("postcode"), rows);
    assertEquals(rows.subList(2, 3), rowsOf(lenient.best(List.of("Bob Ray", "LS1 4AB"), 5)));
    List<ScoredMatch> either = lenient.best(List.of("Ann Lee", ""), 5);
    assertEquals(rows.subList(0, 2), rowsOf(either));
    assertTrue(either.get(0).confidence() < ScoredMatch.LIKELY);
  }

  public void testAListIsFilteredByItsValues() throws IOException {
    List<List<String>> rows =
        List.of(
            List.of("Ann Lee", "York"),
            List.of("", ""),
            List.of("Ann Lee", "Leeds"),
            List.of("Ann Lee", "Leeds"));
    MatchFields fields = MatchFields.of("name", "town");
    Query leeds = new TermQuery(new Term("town", "Leeds"));
    MatchSearcher searcher = MatchSearcher.ofRows(fields, rows).withFilter(leeds);
    assertEquals(rows.subList(2, 3), rowsOf(searcher.best(rows.get(0), 5)));
    assertArrayEquals(new int[] {2, 3}, searcher.documents(rows.get(2)));
    assertEquals(
        List.of(), MatchSearcher.ofRows(fields, List.of()).withFilter(leeds).best(rows.get(0), 5));
  }

  public void testAValueOfManyDocumentsIsFoundAmongItsRareMisspellings() throws IOException {
    List<String> values = new ArrayList<>(nCopies(2500, "Santa Barbara"));
    values.addAll(nCopies(20_000, "Boston"));
    values.addAll(List.of("Sunta Cruz", "Sunta Fe", "Sunday", "Umbra", "Barbados", "Garbrandt"));
    assertTrue(
        rowsOf(best("Sunta Barbra", values.toArray(String[]::new)))
            .contains(List.of("Santa Barbara")));
  }

  public void testARowIsFoundWhereNoWordOrGramIsRare() throws IOException {
    List<String> colours = List.of("red", "green", "blue", "black", "white", "brown");
    List<List<String>> rows = new ArrayList<>();
    while (rows.size() < 20_000) {
      rows.add(List.of(random().ints(6, 0, 6).mapToObj(colours::get).collect(joining(" "))));
    }
    MatchSearcher searcher = MatchSearcher.ofRows(NAME, rows);
    for (List<String> row : rows.subList(0, 50)) {
      assertEquals(1, searcher.best(row, 1).get(0).score(), 1e-6);
    }
  }

  public void testAnEmptyFieldCountsLessThanAWrongOne() throws IOException {
    List<List<String>> rows = List.of(List.of("Ann Lee", ""), List.of("Ann Lee", "York"));
    MatchSearcher searcher = MatchSearcher.ofRows(MatchFields.of("name", "town"), rows);
    assertEquals(rows, rowsOf(searcher.best(List.of("Ann Lee", "Leeds"), 2)));
  }

  private static List<List<String>> rowsOf(List<ScoredMatch> matches) {
    return matches.stream().map(ScoredMatch::values).toList();
  }

  public void testStoredValuesAndTokensMakeRecords() throws IOException {
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (String town : List.of("York", "Leeds")) {
        writer.addDocument(
            List.of(
                new TextField("name", "Lee, Ann", Field.Store.NO), new StoredField("town", town)));
      }
      try (DirectoryReader reader =
          new WholeValues().with("town").wrap(DirectoryReader.open(writer))) {
        MatchSearcher searcher = new MatchSearcher(reader, MatchFields.of("name", "town"));
        List<String> row = searcher.best(List.of("Anne Lee", "Leds"), 1).get(0).values();
        assertEquals(List.of("ann lee", "Leeds"), row);
        assertArrayEquals(new int[] {1}, searcher.documents(row));
      }
    }
  }

  public void testTheLongestRowsAreMatchedAndLongerOnesRefused() throws IOException {
    for (String unit : List.of("a", "a ", "ab1", "ﷺ")) {
      String value = unit.repeat(32_000 / unit.getBytes(UTF_8).length);
      assertEquals(1, best(value, value, unit).get(0).score(), 1e-6);
    }
    assertTrue(
        expectThrows(IllegalArgumentException.class, () -> best("a".repeat(40_000), "a"))
            .getMessage()
            .contains("at most 32766 bytes"));
  }

  public void testMessagesHaveTheSameDigitsInEveryLocale() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      assertRefused("at most 32766 bytes, not 40000", () -> best("a".repeat(40_000), "a"));
    } finally {
      Locale.setDefault(before);
    }
  }

  public void testWrongCallsAreRefusedByName() throws IOException {
    try (Directory directory = newDirectory();
        IndexWriter writer = writerOf(directory, "Walton");
        DirectoryReader reader = DirectoryReader.open(writer)) {
      MatchSearcher searcher = new MatchSearcher(reader, NAME);
      assertRefused("no field \"nmae\"", () -> new MatchSearcher(reader, "nmae"));
      assertRefused("from 1 to 100", () -> searcher.best("a", 0));
      assertRefused("one value for each", () -> searcher.best(List.of("a", "b"), 1));
      assertRefused("not match statistics", () -> MatchStatistics.decode("AAAA"));
      MatchShard shard = new MatchShard(reader, NAME);
      MatchStatistics one = shard.statistics(List.of(List.of("Walton")));
      assertRefused("different rows", () -> one.plus(shard.statistics(List.of())));
      assertRefused("other rows", () -> shard.candidates(List.of("Dalton"), 1, one));
    }
  }

  private static void assertRefused(String cause, ThrowingRunnable call) {
    String message = expectThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message, message.contains(cause));
  }

  public void testTimeOutsAndInterruptsEndEverySearch() throws IOException {
    AtomicBoolean late = new AtomicBoolean();
    try (Directory directory = newDirectory();
        IndexWriter writer = writerOf(directory, "Walton", "Dalton");
        DirectoryReader reader =
            ExitableDirectoryReader.wrap(DirectoryReader.open(writer), late::get)) {
      MatchSearcher searcher = new MatchSearcher(reader, NAME);
      MatchStatistics statistics = new MatchShard(searcher).statistics(List.of(List.of("Walton")));
      MatchSearcher timed = searcher.withTimeout(() -> true);
      expectThrows(TimedOutException.class, () -> timed.best("Walton", 1));
      expectThrows(TimedOutException.class, () -> new MatchShard(timed).statistics(List.of()));
      expectThrows(
          TimedOutException.class,
          () -> new MatchShard(timed).candidates(List.of("Walton"), 1, statistics));
      expectThrows(TimedOutException.class, () -> timed.withFilter(new MatchAllDocsQuery()));

      IndexSearcher lucene = new IndexSearcher(reader);
      lucene.setTimeout(() -> true);
      assertEquals(0, lucene.search(new MatchQuery("name", "Walton", 1), 1).scoreDocs.length);
      assertTrue(lucene.timedOut());

      Thread.currentThread().interrupt();
      expectThrows(ThreadInterruptedException.class, () -> searcher.best("Walton", 1));
      Thread.currentThread().interrupt();
      expectThrows(
          ThreadInterruptedException.class, () -> new MatchShard(searcher).statistics(List.of()));
      late.set(true);
      expectThrows(ExitingReaderException.class, () -> searcher.best("Walton", 1));
    }
  }

  public void testADeleteNeverTakesMoreThanTheSearchFinds() throws IOException {
    Query query = new MatchQuery("name", "Walton", 1);
    try (Directory directory = newDirectory();
        IndexWriter writer = writerOf(directory, "Dalton", "Walton", "Malton")) {
      writer.addDocument(List.of(new StoredField("other", 7)));
      writer.deleteDocuments(query);
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        assertEquals(4, reader.numDocs());
        writer.deleteDocuments(new IndexSearcher(reader).rewrite(query));
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        assertEquals(
            List.of(List.of("Dalton"), List.of("Malton")),
            rowsOf(new MatchSearcher(reader, NAME).best("Walton", 5)));
      }
    }
  }

  public void testTheQueryExplainsItsHitsAndDropsDoubtfulOnes() throws IOException {
    try (Directory directory = newDirectory();
        IndexWriter writer = writerOf(directory, "Dalton", "Walton");
        DirectoryReader reader = DirectoryReader.open(writer)) {
      IndexSearcher searcher = new IndexSearcher(reader);
      MatchQuery query = new MatchQuery("name", "Walton", 2);
      assertEquals(2, searcher.count(query));
      assertEquals(1, searcher.count(query.withMinConfidence(ScoredMatch.LIKELY)));
      CheckHits.checkExplanations(query, "name", searcher, false);
      assertTrue(searcher.explain(query, 0).toString().contains("walton = dalton"));
    }
  }

  /** A writer with a segment for each name. */
  private static IndexWriter writerOf(Directory directory, String... names) throws IOException {
    IndexWriter writer =
        new IndexWriter(directory, new IndexWriterConfig().setMergePolicy(NoMergePolicy.INSTANCE));
    for (String name : names) {
      writer.addDocument(List.of(new StringField("name", name, Field.Store.NO)));
      writer.flush();
    }
    return writer;
  }
}
