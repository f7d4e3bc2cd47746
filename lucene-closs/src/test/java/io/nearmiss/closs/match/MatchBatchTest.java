package io.nearmiss.closs.match;

import io.nearmiss.closs.match.MatchOutcome.MatchedDocument;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.tests.util.LuceneTestCase;

public class MatchBatchTest extends LuceneTestCase {
  private static final MatchFields NAME = MatchFields.of("name");

  private List<List<String>> left;
  private List<List<String>> right;
  private MatchBatch batch;

  @Override
  public void setUp() throws Exception {
    super.setUp();
    RandomRows random = new RandomRows(random(), NAME, 40);
    left = new ArrayList<>(Stream.generate(random::next).limit(200).toList());
    right = Stream.generate(random::next).limit(200).toList();
    batch = new MatchBatch(MatchSearcher.ofRows(NAME, right));
  }

  private static List<ScoredMatch> matches(List<MatchOutcome> outcomes) {
    return outcomes.stream()
        .flatMap(outcome -> outcome.accepted().stream().map(MatchedDocument::match))
        .toList();
  }

  public void testABatchGivesWhatSingleSearchesDoEvenWithoutACache() throws IOException {
    long budget = SidecarCache.budget();
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (int id = 0; id < right.size(); id++) {
        RandomRows.add(writer, NAME, right.get(id), id);
      }
      writer.flush();
      writer.deleteDocuments(new Term("id", "7"), new Term("id", "70"));
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        SidecarCache.setBudget(0);
        MatchSearcher searcher = new MatchSearcher(reader, NAME);
        List<MatchOutcome> outcomes =
            new MatchBatch(searcher)
                .withBest(3)
                .withMinConfidence(0)
                .withExplanations()
                .match(left);
        SidecarCache.setBudget(budget);
        for (int i = 0; i < left.size(); i++) {
          assertEquals(searcher.best(left.get(i), 3), matches(outcomes.subList(i, i + 1)));
          for (MatchedDocument found : outcomes.get(i).accepted()) {
            assertEquals(searcher.documents(found.match().values())[0], found.document());
          }
        }
      }
    } finally {
      SidecarCache.setBudget(budget);
    }
  }

  public void testOneToOneUsesNoDocumentTwiceInAnyOrderOfRows() throws IOException {
    MatchBatch oneToOne = batch.withOneToOne().withMinConfidence(0.2f);
    List<String> pairs = pairs(oneToOne.match(left));
    Collections.shuffle(left, random());
    assertEquals(pairs, pairs(oneToOne.match(left)));
    assertTrue(pairs.size() > 20);
  }

  private List<String> pairs(List<MatchOutcome> outcomes) {
    Set<Integer> used = new HashSet<>();
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      for (MatchedDocument found : outcomes.get(i).accepted()) {
        assertTrue(used.add(found.document()));
        assertEquals(right.get(found.document()), found.match().values());
        pairs.add(left.get(i) + " " + found);
      }
    }
    return pairs.stream().map(pair -> pair.replaceAll("document=\\d+", "")).sorted().toList();
  }

  public void testARowWhoseRivalIsTakenGainsConfidence() throws IOException {
    MatchBatch smiths =
        new MatchBatch(
            MatchSearcher.ofRows(NAME, List.of(List.of("Jane Smith"), List.of("John Smith"))));
    List<List<String>> rows = List.of(List.of("J Smith"), List.of("Jane Smith"));
    assertTrue(smiths.match(rows).get(0).doubtful());
    assertEquals(1, smiths.withOneToOne().match(rows).get(0).accepted().get(0).document());
  }

  public void testAWantedPrecisionAcceptsTheMostThatItCan() throws IOException {
    double[] all =
        matches(batch.withMinConfidence(0).match(left)).stream()
            .mapToDouble(match -> -match.confidence())
            .sorted()
            .toArray();
    int accepted = matches(batch.withPrecision(0.9f).match(left)).size();
    int sameAsNext =
        (int) IntStream.range(accepted, all.length).filter(i -> all[i] == all[accepted]).count();
    assertTrue(-Arrays.stream(all, 0, accepted).average().orElseThrow() >= 0.9);
    assertTrue(-Arrays.stream(all, 0, accepted + sameAsNext).average().orElseThrow() < 0.9);
  }

  public void testSureRowsDoNotPayForAnUnlikelyOne() throws IOException {
    List<List<String>> rows = new ArrayList<>(Collections.nCopies(50, List.of("Marta Lindqvist")));
    MatchBatch precise =
        new MatchBatch(MatchSearcher.ofRows(NAME, rows.subList(0, 1))).withPrecision(0.9f);
    rows.add(List.of("Bertha Lindt"));
    assertEquals(50, matches(precise.match(rows)).size());
    assertEquals(50, matches(precise.withPrecision(0).match(rows)).size());
  }

  public void testADuplicateThatLosesItsMatchTakesNoOther() throws IOException {
    List<String> marta = List.of("Marta Lindqvist");
    MatchSearcher both =
        MatchSearcher.ofRows(NAME, List.of(marta, List.of("Marta Lindqvist Berg")));
    assertTrue(new MatchBatch(both).withOneToOne().match(List.of(marta, marta)).get(1).doubtful());
  }

  public void testNullIsRefusedAndEndsNoTable() {
    expectThrows(
        NullPointerException.class,
        () -> batch.match(Arrays.asList(left.get(0), null, left.get(1))));
    expectThrows(
        IllegalArgumentException.class,
        () -> batch.match(List.of(Collections.<String>singletonList(null))));
  }

  public void testTheCallersExecutorIsUsedAndATimeOutEndsTheRun() throws IOException {
    List<Runnable> handedOver = new ArrayList<>();
    assertEquals(batch.match(left), batch.withThreads(3).withExecutor(handedOver::add).match(left));
    assertFalse(handedOver.isEmpty());
    MatchBatch late = new MatchBatch(MatchSearcher.ofRows(NAME, right).withTimeout(() -> true));
    expectThrows(TimedOutException.class, () -> late.match(left));
  }
}
