package io.nearmiss.benchmarks.text;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.SideBySide.Engine;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.benchmarks.text.JudgedQueries.Typed;
import io.nearmiss.benchmarks.text.StockSearchBox.Fuzzy;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.suggest.Suggester;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;

/**
 * Ranks and times {@code anyWords} and {@code didYouMean} beside stock Lucene, on judged queries.
 * The index is a shop's: stemmed, with a companion, in six segments, with deletions.
 */
public final class SearchBoxBenchmark {
  private static final String WORDS = "words";
  private static final Analyzer ANALYZER =
      new PerFieldAnalyzerWrapper(new EnglishAnalyzer(), Map.of(WORDS, new StandardAnalyzer()));

  private interface Box {
    Query of(String text) throws IOException;
  }

  private interface Measure {
    double of(Typed query) throws IOException;
  }

  private final JudgedQueries judged;
  private final List<String> ids;
  private final IndexSearcher searcher;
  private final StockSearchBox stock;
  private final TextQueryBuilder ours;
  private final Suggester suggester;
  private final Map<String, Box> boxes = new LinkedHashMap<>();

  private SearchBoxBenchmark(JudgedQueries judged, List<String> ids, IndexReader reader)
      throws IOException {
    this.judged = judged;
    this.ids = ids;
    searcher = new IndexSearcher(reader);
    searcher.setQueryCache(null);
    Map<String, Float> fields = new TreeMap<>(Map.of("name", 1f));
    if (reader.getDocCount("description") > 0) {
      fields.putAll(Map.of("name", 1.5f, "description", 1f));
    }
    stock = new StockSearchBox(reader, ANALYZER, fields);
    TextQueryBuilder queries = new TextQueryBuilder(ANALYZER);
    for (Map.Entry<String, Float> field : fields.entrySet()) {
      queries =
          queries.withField(field.getKey(), field.getValue()).withCompanion(field.getKey(), WORDS);
    }
    ours = queries;
    suggester = new Suggester(new TermSearcher(reader, WORDS));
    boxes.put("nearmiss", ours::anyWords);
    boxes.put("exact", text -> stock.of(text, Fuzzy.NEVER, false));
    boxes.put("fuzzy if unknown", text -> stock.of(text, Fuzzy.IF_UNKNOWN, false));
    boxes.put("fuzzy", text -> stock.of(text, Fuzzy.ALWAYS, false));
  }

  /**
   * Takes the folder of data sets, then {@code products} or {@code abstracts}, and then any of
   * {@code rank}, {@code time} and {@code stock}, which leaves the side-car out of the index.
   */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    if (args.length < 3) {
      throw new IllegalArgumentException("give DATA, products or abstracts, and rank or time");
    }
    List<String> asked = List.of(args).subList(2, args.length);
    List<String> ids = new ArrayList<>();
    try (TempIndex index =
        index(JudgedQueries.table(data, args[1], "docs"), !asked.contains("stock"), ids)) {
      var benchmark = new SearchBoxBenchmark(new JudgedQueries(data, args[1]), ids, index.reader());
      if (asked.contains("rank")) {
        benchmark.rank();
      }
      if (asked.contains("time")) {
        benchmark.time();
      }
    }
  }

  /** Five segments, and a sixth with every twentieth document written again. */
  private static TempIndex index(List<List<String>> docs, boolean hasSidecar, List<String> ids)
      throws IOException {
    var config = new IndexWriterConfig(ANALYZER).setRAMBufferSizeMB(256);
    config.setMergePolicy(NoMergePolicy.INSTANCE);
    if (hasSidecar) {
      config.setCodec(new SidecarCodec().with(WORDS, DIndexSection.FASTEST));
    }
    return new TempIndex(
        config,
        writer -> {
          for (int step : new int[] {1, 20}) {
            for (int i = 0; i < docs.size(); i += step) {
              List<String> doc = docs.get(i);
              ids.add(doc.get(0));
              writer.updateDocument(
                  new Term("id", doc.get(0)),
                  List.of(
                      new StringField("id", doc.get(0), Field.Store.NO),
                      new TextField("name", doc.get(1), Field.Store.NO),
                      new TextField("description", doc.get(2), Field.Store.NO),
                      new TextField(WORDS, doc.get(1) + " " + doc.get(2), Field.Store.NO)));
              if (step == 1 && (i + 1) % (docs.size() / 5 + 1) == 0) {
                writer.flush();
              }
            }
            writer.commit();
          }
        });
  }

  private void rank() throws IOException {
    System.out.printf("%-28s %17s %17s%n", "", "clean: all, held", "misspelled");
    for (Map.Entry<String, Box> box : boxes.entrySet()) {
      print("nDCG@10, " + box.getKey(), query -> judged.ndcg(query, hits(box.getValue(), query)));
    }
    print(
        "as meant after didYouMean",
        query -> stock.terms(mended(query.text())).equals(stock.terms(query.meant())) ? 1 : 0);
  }

  private List<String> hits(Box box, Typed query) throws IOException {
    ScoreDoc[] hits = searcher.search(box.of(query.text()), 10).scoreDocs;
    return Arrays.stream(hits).map(hit -> ids.get(hit.doc)).toList();
  }

  private String mended(String text) throws IOException {
    return suggester.didYouMean(text, ANALYZER).orElse(text);
  }

  /** The means over clean and misspelled queries: of all, and of the half that was held out. */
  private void print(String name, Measure measure) throws IOException {
    double[] sums = new double[4];
    int[] counts = new int[4];
    for (Typed query : judged.queries) {
      double value = measure.of(query);
      int column = query.isMisspelled() ? 2 : 0;
      for (int i = column; i <= column + (query.isHeldOut() ? 1 : 0); i++) {
        sums[i] += value;
        counts[i]++;
      }
    }
    System.out.printf("%-28s", name);
    for (int i = 0; i < sums.length; i++) {
      System.out.printf(Locale.ROOT, " %8.3f", sums[i] / counts[i]);
    }
    System.out.println();
  }

  private void time() throws IOException {
    List<String> texts = judged.queries.stream().limit(500).map(Typed::text).toList();
    Map<String, Engine> whole = new LinkedHashMap<>();
    boxes.forEach((name, box) -> whole.put(name, search(box)));
    whole.remove("fuzzy");
    whole.put("didYouMean", text -> mended(text).length());
    race("a query", whole, texts);

    List<String> keystrokes = new ArrayList<>();
    for (String text : texts.subList(0, 60)) {
      IntStream.rangeClosed(1, Math.min(40, text.length()))
          .forEach(end -> keystrokes.add(text.substring(0, end)));
    }
    Collections.shuffle(keystrokes, new Random(1));
    Map<String, Engine> typing = new LinkedHashMap<>();
    typing.put("nearmiss", search(ours.asYouType()::anyWords));
    typing.put("exact", search(text -> stock.of(text, Fuzzy.NEVER, true)));
    typing.put("fuzzy", search(text -> stock.of(text, Fuzzy.ALWAYS, true)));
    race("a keystroke", typing, keystrokes);
  }

  private Engine search(Box box) {
    return text -> searcher.search(box.of(text), 10).scoreDocs.length;
  }

  private static void race(String what, Map<String, Engine> engines, List<String> texts)
      throws IOException {
    // These take the compiler longer than one warm-up lasts.
    double[] micros = {};
    for (int run = 0; run < 3; run++) {
      micros = SideBySide.micros(texts, engines.values().toArray(Engine[]::new));
    }
    int i = 0;
    for (String name : engines.keySet()) {
      System.out.printf(Locale.ROOT, "%-12s %-18s %6.0f us%n", what, name, micros[i++]);
    }
  }
}
