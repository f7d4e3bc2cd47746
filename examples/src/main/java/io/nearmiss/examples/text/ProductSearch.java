package io.nearmiss.examples.text;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.suggest.Suggester;
import io.nearmiss.dindex.text.TextHighlighter;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.KeywordField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/**
 * A shop's search box: typos, search as you type, highlighting, boosts, sorting, facets and "did
 * you mean".
 */
public final class ProductSearch {
  private record Product(String name, String description, int price, boolean inStock) {}

  private static final List<Product> PRODUCTS =
      List.of(
          new Product("Copper kettle KT-4410", "Whistles when the water boils", 59, false),
          new Product("Steel kettle KT-4416", "With a copper base", 35, true),
          new Product("Glass teapot", "Holds six cups", 20, true),
          new Product("Wireless mouse", "Runs for a year on two batteries", 25, true),
          new Product("Trail shoes", "For running on wet rock", 90, true));

  private ProductSearch() {}

  /** Searches for each argument. */
  public static void main(String[] args) throws IOException {
    run(args.length > 0 ? List.of(args) : List.of("coper ketle", "tea pot", "wirle"), System.out);
  }

  static void run(List<String> texts, PrintStream out) throws IOException {
    try (Analyzer plain = new StandardAnalyzer();
        Analyzer stemming = new EnglishAnalyzer();
        Analyzer analyzer = new PerFieldAnalyzerWrapper(plain, Map.of("description", stemming));
        Directory directory = new ByteBuffersDirectory()) {
      index(directory, analyzer);
      try (DirectoryReader reader = DirectoryReader.open(directory)) {
        for (String text : texts) {
          out.println("> " + text);
          search(new IndexSearcher(reader), analyzer, text, out);
          suggest(reader, analyzer, text, out);
        }
      }
    }
  }

  private static void index(Directory directory, Analyzer analyzer) throws IOException {
    var codec =
        new SidecarCodec().with("name", DIndexSection.FASTEST).with("words", DIndexSection.FASTEST);
    try (var writer = new IndexWriter(directory, new IndexWriterConfig(analyzer).setCodec(codec))) {
      for (Product product : PRODUCTS) {
        writer.addDocument(
            List.of(
                new TextField("name", product.name(), Store.YES),
                new TextField("description", product.description(), Store.YES),
                new TextField("words", product.name() + " " + product.description(), Store.NO),
                new NumericDocValuesField("price", product.price()),
                new KeywordField("stock", product.inStock() ? "yes" : "no", Store.NO)));
      }
    }
  }

  private static void search(
      IndexSearcher searcher, Analyzer analyzer, String text, PrintStream out) throws IOException {
    TextQueryBuilder queries =
        new TextQueryBuilder(analyzer)
            .withField("name", 3)
            .withField("description")
            .withCompanion("description", "words")
            .asYouType();
    Query query = queries.anyWords(text);
    TopDocs hits = searcher.search(query, 10);
    TextHighlighter highlighter = new TextHighlighter(searcher, analyzer);
    String[] names = highlighter.highlight("name", query, hits);
    String[] descriptions = highlighter.highlight("description", query, hits);
    for (int i = 0; i < names.length; i++) {
      out.println(names[i] + ": " + descriptions[i]);
    }
    if (names.length > 1) {
      out.println("In stock first: " + nameOfFirst(searcher, inStockFirst(searcher, query)));
      list(searcher, queries, text, out);
    }
  }

  private static TopDocs inStockFirst(IndexSearcher searcher, Query query) throws IOException {
    Query inStock = new ConstantScoreQuery(new TermQuery(new Term("stock", "yes")));
    Query boosted =
        new BooleanQuery.Builder()
            .add(query, Occur.MUST)
            .add(new BoostQuery(inStock, 2), Occur.SHOULD)
            .build();
    return searcher.search(boosted, 10);
  }

  private static void list(
      IndexSearcher searcher, TextQueryBuilder queries, String text, PrintStream out)
      throws IOException {
    Query strict = searcher.rewrite(queries.withLikelySpellingsOnly().mostWords(text, 1));
    TopDocs cheapest =
        searcher.search(strict, 10, new Sort(new SortField("price", SortField.Type.LONG)));
    Query available =
        new BooleanQuery.Builder()
            .add(strict, Occur.FILTER)
            .add(new TermQuery(new Term("stock", "yes")), Occur.FILTER)
            .build();
    int inStock = searcher.count(available);
    out.println("Cheapest: " + nameOfFirst(searcher, cheapest) + "; in stock: " + inStock);
  }

  private static String nameOfFirst(IndexSearcher searcher, TopDocs hits) throws IOException {
    return hits.scoreDocs.length == 0
        ? "none"
        : searcher.storedFields().document(hits.scoreDocs[0].doc).get("name");
  }

  private static void suggest(
      DirectoryReader reader, Analyzer analyzer, String text, PrintStream out) throws IOException {
    Suggester suggester = new Suggester(new TermSearcher(reader, "words"));
    Optional<String> meant = suggester.didYouMean(text, analyzer);
    meant.ifPresent(mended -> out.println("Did you mean: " + mended));
  }
}
