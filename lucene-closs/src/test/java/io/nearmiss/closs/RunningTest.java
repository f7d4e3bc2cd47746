package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.util.ThreadInterruptedException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RunningTest {
  private static final Vocabulary WORDS = Vocabulary.of(Vocabularies.withTypos(new Random(1), 800));

  @ParameterizedTest
  @EnumSource(Method.class)
  void threadsOrderAndSegmentsDoNotChangeTheBytes(Method method) throws IOException {
    Random random = new Random(2);
    Map<String, Long> counts = Vocabularies.withTypos(random, 500);
    for (String word : List.copyOf(counts.keySet()).subList(0, 200)) {
      counts.put(word.toUpperCase(Locale.ROOT) + (random.nextBoolean() ? " " : " Ltd."), 2L);
    }
    Clusterer clusterer = new Clusterer().withMethod(method);
    String expected = output(clusterer.withThreads(1), Vocabulary.of(counts));
    assertTrue(expected.lines().count() > 100);
    for (int segments : new int[] {1, 20}) {
      try (DirectoryReader reader = Vocabularies.index(counts, segments, random)) {
        Vocabulary indexed = Vocabulary.of(new TermSearcher(reader, "word").withWeights("count"));
        assertEquals(expected, output(clusterer.withThreads(8), indexed));
      }
    }
    Vocabulary.Builder halves = Vocabulary.builder();
    Map.copyOf(counts).forEach((word, count) -> halves.add(word, count / 2));
    counts.forEach((word, count) -> halves.add(word, count - count / 2));
    assertEquals(expected, output(clusterer.withThreads(3), halves.build()));
  }

  /** Work that grew with the square of the length would take many minutes. */
  @ParameterizedTest
  @EnumSource(Method.class)
  void veryLongValuesAreClusteredSuggestedAndExplained(Method method) throws IOException {
    StringBuilder letters = new StringBuilder();
    new Random(3).ints(150_000, 'a', 'z').forEach(letters::appendCodePoint);
    String value = "a" + letters + "a";
    Vocabulary values =
        Vocabulary.of(Map.of(value, 50L, "A" + letters + "A", 1L, "z" + letters + "z", 1L));
    Clusterer clusterer = new Clusterer().withMethod(method).withSmoothing(100_000);
    Clustering found = clusterer.cluster(values).accepting(Kind.SUGGESTED);
    assertEquals(
        List.of(2, 2),
        found.explain(value).neighbors().stream().map(Explanation.Verdict::distance).toList());
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void theCallersExecutorIsUsedAndMayBeBusyOrShutDown(Method method) throws IOException {
    Clusterer clusterer = new Clusterer().withMethod(method).withThreads(3);
    String expected = output(clusterer, WORDS);
    List<Runnable> neverStarted = new ArrayList<>();
    assertEquals(expected, output(clusterer.withExecutor(neverStarted::add), WORDS));
    assertTrue(neverStarted.size() >= 2);
    ExecutorService pool = Executors.newFixedThreadPool(2);
    assertEquals(expected, output(clusterer.withExecutor(pool), WORDS));
    assertFalse(pool.isShutdown());
    pool.shutdown();
    assertEquals(expected, output(clusterer.withExecutor(pool), WORDS));
  }

  private static String output(Clusterer clusterer, Vocabulary words) throws IOException {
    Clustering found = clusterer.cluster(words);
    StringWriter out = new StringWriter();
    ClusterFile.write(found.clusters(), out);
    for (Cluster cluster : found.clusters().list()) {
      cluster.variants().forEach(variant -> out.write(found.why(variant.term())));
    }
    return out.toString() + found.suggestions();
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void progressRisesToItsTotalOnTheCallingThread(Method method) throws IOException {
    Thread caller = Thread.currentThread();
    Map<String, Double> shares = new LinkedHashMap<>();
    Progress progress =
        (stage, done, total) -> {
          assertSame(caller, Thread.currentThread());
          assertTrue((double) done / total >= shares.getOrDefault(stage, 0.0));
          shares.put(stage, (double) done / total);
        };
    new Clusterer().withMethod(method).withThreads(4).withProgress(progress).cluster(WORDS);
    assertEquals(List.of(1.0), shares.values().stream().distinct().toList());
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void anInterruptInAnyStageEndsTheWorkBeforeTheNextReports(Method method) throws IOException {
    int[] reports = {0};
    Clusterer clusterer = new Clusterer().withMethod(method).withThreads(1);
    clusterer.withProgress((stage, done, total) -> reports[0]++).cluster(WORDS);
    for (int at = 1; at <= reports[0]; at += 1 + reports[0] / 12) {
      int[] left = {at};
      Progress interrupting =
          (stage, done, total) -> {
            assertTrue(--left[0] >= -2, "the work went on");
            if (left[0] == 0) {
              Thread.currentThread().interrupt();
            }
          };
      assertThrows(
          ThreadInterruptedException.class,
          () -> clusterer.withProgress(interrupting).cluster(WORDS));
    }
    Progress cancelling =
        (stage, done, total) -> {
          throw new CancellationException();
        };
    assertThrows(
        CancellationException.class,
        () -> clusterer.withThreads(2).withProgress(cancelling).cluster(WORDS));
  }
}
