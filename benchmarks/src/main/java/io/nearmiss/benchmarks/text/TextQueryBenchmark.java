package io.nearmiss.benchmarks.text;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.uhighlight.UnifiedHighlighter;

/** The ten best hits of each kind of text query, against the same built from FuzzyQuery. */
public final class TextQueryBenchmark {
  private static final Analyzer ANALYZER = new StandardAnalyzer();
  private static final TextQueryBuilder QUERIES = new TextQueryBuilder(ANALYZER).withField(FIELD);

  private final IndexSearcher searcher;
  private final List<String> texts;
  private final Map<String, double[]> times = new LinkedHashMap<>();

  private TextQueryBenchmark(TempIndex index, List<String> texts) {
    searcher = new IndexSearcher(index.reader());
    searcher.setQueryCache(null);
    this.texts = texts;
  }

  /**
   * Takes the folder of data sets, then {@code titles} or {@code sentences} for only one, and then
   * {@code stock} to leave the side-car out of the index.
   */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    for (String name : args.length > 1 ? List.of(args[1]) : List.of("titles", "sentences")) {
      List<String> texts =
          name.equals("titles") ? data.values("sentences/dblp-acm-titles.tsv") : data.sentences();
      try (TempIndex index = index(texts, !List.of(args).contains("stock"))) {
        System.out.printf(
            "%n%,d %s, microseconds a query%n%-20s %10s %10s %7s%n",
            texts.size(), name, "", "nearmiss", "Lucene", "ratio");
        TextQueryBenchmark benchmark = new TextQueryBenchmark(index, texts);
        // The first pass only lets the JVM compile every kind of query.
        benchmark.run();
        benchmark.run();
        benchmark.times.forEach(TextQueryBenchmark::print);
      }
    }
  }

  private static TempIndex index(List<String> texts, boolean hasSidecar) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig(ANALYZER).setRAMBufferSizeMB(256);
    if (hasSidecar) {
      config.setCodec(new SidecarCodec().with(FIELD, DIndexSection.FASTEST));
    }
    return new TempIndex(
        config,
        writer -> {
          for (String text : texts) {
            writer.addDocument(List.of(new TextField(FIELD, text, Field.Store.YES)));
          }
          writer.forceMerge(1);
        });
  }

  private void run() throws IOException {
    time("one word", typed(1), QUERIES::allWords, text -> FuzzyText.words(text, Occur.MUST));
    time("all of 3 words", typed(3), QUERIES::allWords, text -> FuzzyText.words(text, Occur.MUST));
    time(
        "any of 3 words", typed(3), QUERIES::anyWords, text -> FuzzyText.words(text, Occur.SHOULD));
    time(
        "any of 15 words",
        typed(15),
        QUERIES::anyWords,
        text -> FuzzyText.words(text, Occur.SHOULD));
    time("phrase of 3 words", typed(3), QUERIES::phrase, FuzzyText::phrase);
    Random random = new Random(1);
    List<String> unfinished =
        typed(2).stream()
            .map(
                text ->
                    text.substring(
                        0, text.length() - random.nextInt(text.length() - text.indexOf(' ') - 1)))
            .toList();
    time("as you type", unfinished, QUERIES.asYouType()::allWords, FuzzyText::asYouType);
    times.put(
        "3 words, highlighted",
        SideBySide.micros(
            typed(3),
            text -> highlight(QUERIES.allWords(text)),
            text -> highlight(FuzzyText.words(text, Occur.MUST))));
  }

  private int highlight(Query query) throws IOException {
    Query rewritten = searcher.rewrite(query);
    UnifiedHighlighter highlighter = UnifiedHighlighter.builder(searcher, ANALYZER).build();
    return highlighter.highlight(FIELD, rewritten, searcher.search(rewritten, 10)).length;
  }

  private void time(
      String name, List<String> typed, Function<String, Query> ours, Function<String, Query> stock)
      throws IOException {
    times.put(
        name,
        SideBySide.micros(
            typed,
            text -> searcher.search(ours.apply(text), 10).scoreDocs.length,
            text -> searcher.search(stock.apply(text), 10).scoreDocs.length));
  }

  private static void print(String name, double[] micros) {
    System.out.printf(
        Locale.ROOT,
        "%-20s %10.0f %10.0f %7.1f%n",
        name,
        micros[0],
        micros[1],
        micros[1] / micros[0]);
  }

  /** Runs of words from the documents, with a typo in every second word that may have one. */
  private List<String> typed(int length) {
    Random random = new Random(length);
    List<String> typed = new ArrayList<>();
    while (typed.size() < 1000) {
      String text = texts.get(random.nextInt(texts.size())).toLowerCase(Locale.ROOT);
      List<String> words = List.of(text.replaceAll("\\P{L}+", " ").strip().split(" ", -1));
      if (words.size() >= length && !words.get(0).isEmpty()) {
        int start = random.nextInt(words.size() - length + 1);
        typed.add(
            String.join(
                " ",
                words.subList(start, start + length).stream()
                    .map(word -> mistyped(word, random))
                    .toList()));
      }
    }
    return typed;
  }

  private static String mistyped(String word, Random random) {
    if (word.length() < 4 || random.nextBoolean()) {
      return word;
    }
    char[] letters = word.toCharArray();
    letters[random.nextInt(letters.length)] = (char) ('a' + random.nextInt(26));
    return new String(letters);
  }
}
