package io.nearmiss.closs.server;

import static io.nearmiss.closs.server.RequestOptionsTest.assertRefused;
import static io.nearmiss.closs.server.RequestOptionsTest.options;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchShard;
import io.nearmiss.closs.match.MatchShards;
import io.nearmiss.closs.match.MatchStatistics;
import io.nearmiss.closs.server.TermPageQuestion.TermPage;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.suggest.Lexicon;
import io.nearmiss.dindex.suggest.Suggester;
import io.nearmiss.dindex.text.TextQueryBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.junit.jupiter.api.Test;

class ShardQuestionTest {
  private static final String FIELD = "f";
  private static final String NO_FIELD = "";
  private static final List<String> LETTERS = List.of("a", "b", "č", "😀", "ﬁ");

  private static final TextWordsQuestion.Parser TEXT_QUERIES =
      (text, options) ->
          TextOptions.query(
              text,
              new TextQueryBuilder(new WhitespaceAnalyzer()).withField(FIELD),
              options,
              RequestCaps.DEFAULT);

  private final Random random = new Random(11);
  private final RequestCaps caps = new RequestCaps(options("maxAnswerBytes=40000"));

  private RequestBudget budget() {
    return new RequestBudget(caps, HeapPool.of(Long.MAX_VALUE));
  }

  /** Short words over few letters tie often, and only their summed counts tell them apart. */
  private String word() {
    StringBuilder word = new StringBuilder();
    random.ints(1 + random.nextInt(5), 0, LETTERS.size()).forEach(i -> word.append(LETTERS.get(i)));
    return word.toString();
  }

  private List<String> texts(int count) {
    return Stream.concat(
            Stream.generate(() -> word() + " " + word()).limit(count),
            Stream.of(NO_FIELD, NO_FIELD))
        .toList();
  }

  private Shards split(List<String> texts, int count) throws IOException {
    List<List<String>> parts = Stream.<List<String>>generate(ArrayList::new).limit(count).toList();
    // Uneven, so that some shards have few terms or none.
    texts.forEach(text -> parts.get(random.nextInt(1 + random.nextInt(count))).add(text));
    List<LocalShard> shards = new ArrayList<>();
    for (List<String> part : parts) {
      shards.add(shard(part));
    }
    return new Shards() {
      @Override
      public int count() {
        return count;
      }

      @Override
      public List<byte[]> ask(byte[] question) throws IOException {
        List<byte[]> answers = new ArrayList<>();
        for (LocalShard shard : shards) {
          answers.add(ShardResponder.answer(question, shard, budget()));
        }
        return answers;
      }
    };
  }

  private static TermSearcher index(List<String> texts) throws IOException {
    return shard(texts).terms();
  }

  private static LocalShard shard(List<String> texts) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    try (var writer = new IndexWriter(directory, new IndexWriterConfig(new WhitespaceAnalyzer()))) {
      for (String text : texts) {
        writer.addDocument(
            text.equals(NO_FIELD) ? List.of() : List.of(new TextField(FIELD, text, Store.NO)));
      }
    }
    return new LocalShard(
        DirectoryReader.open(directory), List.of(FIELD), null, null, () -> false, TEXT_QUERIES);
  }

  @Test
  void shardsAnswerAsOneIndexHoweverTheDocumentsAreSplit() throws IOException {
    for (int round = 0; round < 12; round++) {
      List<String> texts = texts(round % 3 == 0 ? 4 : 300);
      TermSearcher whole = index(texts);
      Shards shards = split(texts, 1 + round % 5);
      for (int i = 0; i < 10; i++) {
        assertSameNeighbors(whole, shards);
        assertSameMatches(whole, shards);
        Suggester sharded = new Suggester(new ShardedLexicon(shards, budget()), FIELD);
        String text = word() + word() + " " + word();
        assertEquals(new Suggester(whole).suggest(text, 5), sharded.suggest(text, 5));
        assertEquals(
            new Suggester(whole).correct(text, new WhitespaceAnalyzer()),
            sharded.correct(text, new WhitespaceAnalyzer()));
      }
      List<Lexicon.Pair> all = List.of(Lexicon.Pair.ALL_DOCUMENTS);
      assertEquals(texts.size(), new ShardedLexicon(shards, budget()).together(all)[0]);
      assertSamePages(whole, shards, 1 + random.nextInt(80));
    }
  }

  private void assertSameNeighbors(TermSearcher whole, Shards shards) throws IOException {
    String text = word();
    int k = 1 + random.nextInt(12);
    for (String bound : List.of("radius=2", "similarity=49,5&transpositions=true", "radius=9")) {
      NeighborSearch range = new NeighborSearch(text, options(bound), caps);
      NeighborSearch nearest = new NeighborSearch(text, options(bound + "&nearest=" + k), caps);
      assertEquals(whole.within(text, range.tolerance()), range.askOf(shards, budget()));
      assertEquals(whole.nearest(text, k, range.tolerance()), nearest.askOf(shards, budget()));
    }
  }

  private void assertSameMatches(TermSearcher whole, Shards shards) throws IOException {
    String name = word() + word();
    RecordSearch search = new RecordSearch(List.of(FIELD), f -> name, options("best=3"), budget());
    MatchFields fields = MatchFields.of(FIELD);
    assertEquals(
        MatchShards.best(new MatchShard(whole.reader(), fields), fields, List.of(name), 3),
        search.askOf(shards, budget()));
  }

  private void assertSamePages(TermSearcher whole, Shards shards, int rows) throws IOException {
    List<Neighbor> expected = new ArrayList<>();
    whole.forEachTerm((term, count) -> expected.add(new Neighbor(term, 0, count)));
    List<Neighbor> paged = new ArrayList<>();
    for (String after = ""; after != null; ) {
      RequestOptions options = options("rows=" + rows + (after.isEmpty() ? "" : "&after=" + after));
      TermPage page = new TermPageQuestion(options, caps).askOf(shards, budget());
      paged.addAll(page.terms());
      after = page.nextAfter();
    }
    assertEquals(expected, paged);
  }

  @Test
  void aTextQuerysWordsLeaveOutThoseThatOnlyHiddenDocumentsHave() throws IOException {
    IndexReader reader = shard(List.of("secret hidden", "secrets shown")).reader();
    Query shown = new TermQuery(new Term(FIELD, "shown"));
    var shard = new LocalShard(reader, List.of(FIELD), null, shown, () -> false, TEXT_QUERIES);
    var question = new TextWordsQuestion("secrett", options("match=any"), TEXT_QUERIES);
    byte[] answer = ShardResponder.answer(question.toBytes(1), shard, budget());
    assertEquals(
        Map.of("secrets", 1L), question.merge(List.of(answer), budget()).counts().get(FIELD));
  }

  @Test
  void rankingTheShardsRowsCountsAgainstTheTimeCap() throws IOException {
    var hasty = new RequestBudget(new RequestCaps(options("maxMillis=0")), HeapPool.of(0));
    var search = new RecordSearch(List.of(FIELD), field -> "abab", options(""), hasty);
    Shards shards = split(List.of("abab", "ababa"), 2);
    assertRefused("maxMillis", () -> search.askOf(shards, hasty));
  }

  @Test
  void longTermsMakeShorterPagesButAreRefusedInASearch() throws IOException {
    List<String> texts = IntStream.range(0, 900).mapToObj(i -> "x".repeat(200) + i).toList();
    Shards shards = split(texts, 3);
    assertSamePages(index(texts), shards, 1000);
    NeighborSearch all = new NeighborSearch("x", options("radius=300"), caps);
    assertRefused("maxAnswerBytes of 40000", () -> all.askOf(shards, budget()));
  }

  @Test
  void aMessageOfAnotherVersionIsRefusedAtEitherEnd() throws IOException {
    NeighborSearch search = new NeighborSearch("a", options(""), caps);
    byte[] question = search.toBytes(2);
    byte[] answer = ShardResponder.answer(question, shard(List.of()), budget());
    question[0]++;
    answer[0]++;
    String cause = "speaks version " + (ShardMessage.VERSION + 1);
    assertRefused(cause, () -> ShardResponder.answer(question, shard(List.of()), budget()));
    assertRefused(cause, () -> search.merge(List.of(answer), budget()));
  }

  @Test
  void aShardAppliesItsOwnCaps() throws IOException {
    RequestCaps wide = new RequestCaps(options("maxRadius=5000"));
    byte[] question = new NeighborSearch("a", options("radius=5000"), wide).toBytes(1);
    assertRefused(
        "maxRadius of 1000", () -> ShardResponder.answer(question, shard(List.of()), budget()));
  }

  @Test
  void aDamagedQuestionIsAnsweredOrRefusedAndNothingElse() throws IOException {
    LocalShard shard = shard(texts(20));
    FieldRoles one = new FieldRoles(1, 0, 0);
    List<String> row = List.of("abab");
    MatchStatistics statistics = one.rowsOf(shard).statistics(List.of(row));
    List<ShardQuestion<?>> questions =
        List.of(
            new NeighborSearch("ab", options("nearest=2&radius=3"), caps),
            new LookupsQuestion(List.of(new Lexicon.Lookup("ab", 2))),
            new RowStatisticsQuestion(one, List.of(row)),
            new CandidateRowsQuestion(one, row, 2, statistics),
            new TextWordsQuestion("abab", options("match=any&mm=1"), TEXT_QUERIES),
            new PairsQuestion(List.of(new Lexicon.Pair("a", "b"))),
            new TermPageQuestion(options("rows=3&after=a"), caps));
    int refused = 0;
    for (int i = 0; i < 2000; i++) {
      byte[] bytes = questions.get(i % questions.size()).toBytes(2);
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      int length = random.nextBoolean() ? bytes.length : random.nextInt(bytes.length);
      try {
        ShardResponder.answer(Arrays.copyOf(bytes, length), shard, budget());
      } catch (IllegalArgumentException expected) {
        refused++;
      }
    }
    assertTrue(refused > 1000 && refused < 2000, "refused " + refused);
  }
}
