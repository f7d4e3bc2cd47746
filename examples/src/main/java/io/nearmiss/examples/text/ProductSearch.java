package io.nearmiss.examples.text;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.suggest.Suggester;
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
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.uhighlight.UnifiedHighlighter;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** A shop's search box: typos, search as you type, highlighting and "did you mean". */
public final class ProductSearch {
  private record Product(String name, String description) {}

  private static final List<Product> PRODUCTS =
      List.of(
          new Product("Copper kettle KT-4410", "Whistles when the water boils"),
          new Product("Steel kettle KT-4416", "With a copper base"),
          new Product("Glass teapot", "Holds six cups"),
          new Product("Wireless mouse", "Runs for a year on two batteries"),
          new Product("Trail shoes", "For running on wet rock"));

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
                new TextField("words", product.name() + " " + product.description(), Store.NO)));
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
    Query query = searcher.rewrite(queries.allWords(text));
    TopDocs hits = searcher.search(query, 10);

    UnifiedHighlighter highlighter = UnifiedHighlighter.builder(searcher, analyzer).build();
    String[] names = highlighter.highlight("name", query, hits);
    String[] descriptions = highlighter.highlight("description", query, hits);
    for (int i = 0; i < names.length; i++) {
      out.println(names[i] + ": " + descriptions[i]);
    }
  }

  private static void suggest(
      DirectoryReader reader, Analyzer analyzer, String text, PrintStream out) throws IOException {
    Suggester suggester = new Suggester(new TermSearcher(reader, "words"));
    Optional<String> meant = suggester.didYouMean(text, analyzer);
    meant.ifPresent(mended -> out.println("Did you mean: " + mended));
  }
}
