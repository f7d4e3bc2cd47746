package io.nearmiss.closs.expand;

import static io.nearmiss.closs.expand.Mail.FIELD;
import static io.nearmiss.closs.expand.Mail.STANDARD;
import static io.nearmiss.closs.expand.Mail.cluster;
import static io.nearmiss.closs.expand.Mail.save;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.Clusters;
import io.nearmiss.dindex.text.TextQueryBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.logging.Logger;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.QueryBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SavedClustersTest {
  private static final Clusters RECEIVE = cluster("receive", "recieve", "rcv");

  /** The ways from a cluster file to a query. */
  enum Way {
    EXPANDER,
    EXPANDER_IN_A_TEXT_QUERY,
    FILTER_IN_LUCENES_QUERY_BUILDER,
    FILTER_IN_A_TEXT_QUERY
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Way.class)
  void eachSpellingFindsTheGroupAndComesFirstAmongEquals(Way way) throws IOException {
    save(RECEIVE, file());
    Function<String, Query> queries = queries(way);
    try (Mail mail = new Mail("rcv", "recieve", "receive", "send")) {
      mail.add(50, "receive");
      assertEquals(List.of("receive", "rcv", "recieve"), mail.hits(queries.apply("receive")));
      assertEquals(List.of("recieve", "rcv", "receive"), mail.hits(queries.apply("recieve")));
      assertEquals(List.of("send"), mail.hits(queries.apply("send")));
    }
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void aGroupScoresAsOneTerm(Way way) throws IOException {
    save(RECEIVE, file());
    List<String> byRelevance =
        List.of(
            "rcv recieve rcv", "receive receive it", "recieve it now", "receive it in a long text");
    try (Mail mail = new Mail(byRelevance.get(3), byRelevance.get(2), byRelevance.get(0))) {
      mail.add(50, byRelevance.get(1));
      assertEquals(byRelevance, mail.hits(queries(way).apply("receive")));
    }
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void theNextSearcherUsesAFileThatWasRewrittenOrReplaced(Way way) throws IOException {
    save(cluster("lemon", "lmeon"), file());
    Function<String, Query> queries = queries(way);
    try (Mail mail = new Mail("receive", "rcv")) {
      assertEquals(List.of("receive"), mail.hits(queries.apply("receive")));
      save(RECEIVE, file());
      assertEquals(List.of("receive", "rcv"), mail.hits(queries.apply("receive")));
      Files.move(
          save(cluster("receive", "recieve", "rvc"), folder.resolve("new")),
          file(),
          REPLACE_EXISTING);
      assertEquals(List.of("receive"), mail.hits(queries.apply("receive")));
    }
  }

  @Test
  void groupsCombineWithTyposAndPhrases() throws IOException {
    save(RECEIVE, file());
    try (Mail mail =
        new Mail("we receive mial", "we rcv mail", "mail we receive", "we deceive mail")) {
      for (TextQueryBuilder queries :
          List.of(text(filter()), text(STANDARD).withVariants(Expander.from(() -> RECEIVE)))) {
        List<String> hits = mail.hits(queries.phrase("receive mail"));
        assertEquals("we rcv mail", hits.get(0));
        assertEquals(
            List.of("we deceive mail", "we receive mial"), hits.stream().skip(1).sorted().toList());
      }
    }
  }

  @Test
  void aBrokenOrMissingFileIsLoggedOnceAndLeavesTheLastGoodClustersInForce() throws IOException {
    ClusterSource source = ClusterSource.watching(save(RECEIVE, file()));
    List<String> logged = new ArrayList<>();
    Logger log = Logger.getLogger(ClusterSource.class.getName());
    log.setFilter(record -> !logged.add(record.getMessage()));
    try {
      Files.writeString(file(), "nearmiss clusters 1\ncluster\tlemon");
      assertEquals(List.of(RECEIVE, RECEIVE), List.of(source.current(), source.current()));
      Files.delete(file());
      assertEquals(List.of(RECEIVE, RECEIVE), List.of(source.current(), source.current()));
    } finally {
      log.setFilter(null);
    }
    assertEquals(2, logged.size());
    assertTrue(logged.get(0).contains("words.clusters, line 2"), logged.get(0));
    save(cluster("lemon", "lmeon"), file());
    assertEquals(cluster("lemon", "lmeon"), source.current());
  }

  @Test
  void anUnchangedFileIsNotReadAgain() throws IOException {
    Files.setLastModifiedTime(save(RECEIVE, file()), FileTime.fromMillis(0));
    ClusterSource watched = ClusterSource.watching(file());
    assertSame(watched.current(), watched.current());
    AtomicInteger opened = new AtomicInteger();
    ClusterSource polled =
        ClusterSource.polling(
            "words",
            () -> {
              opened.incrementAndGet();
              return Files.newInputStream(file());
            },
            Duration.ofHours(1));
    opened.set(0);
    assertEquals(RECEIVE, polled.current());
    assertEquals(0, opened.get());
  }

  @Test
  void aMistakeAtTheStartIsRefusedWithItsCause() throws IOException {
    assertThrows(IOException.class, () -> ClusterSource.watching(file()));
    Files.writeString(file(), "lemon, lmeon");
    String message = assertThrows(IllegalArgumentException.class, this::filter).getMessage();
    assertTrue(message.contains("words.clusters, line 1"), message);
    Files.writeString(file(), "nearmiss clusters 1", UTF_16);
    message = assertThrows(IllegalArgumentException.class, this::filter).getMessage();
    assertTrue(message.contains("UTF-8"), message);
  }

  private Function<String, Query> queries(Way way) throws IOException {
    Expander expander = Expander.from(ClusterSource.watching(file()));
    Analyzer filter = filter();
    return switch (way) {
      case EXPANDER -> word -> expander.query(FIELD, word);
      case EXPANDER_IN_A_TEXT_QUERY -> text(STANDARD).withVariants(expander)::allWords;
      case FILTER_IN_LUCENES_QUERY_BUILDER ->
          word -> new QueryBuilder(filter).createBooleanQuery(FIELD, word);
      case FILTER_IN_A_TEXT_QUERY -> text(filter)::allWords;
    };
  }

  private static TextQueryBuilder text(Analyzer analyzer) {
    return new TextQueryBuilder(analyzer).withField(FIELD);
  }

  private Analyzer filter() throws IOException {
    return CustomAnalyzer.builder(folder)
        .withTokenizer("standard")
        .addTokenFilter("misspellings", "clusters", "words.clusters", "reloadSeconds", "0")
        .build();
  }

  private Path file() {
    return folder.resolve("words.clusters");
  }
}
