package io.nearmiss.examples.text;

import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.closs.expand.ClusterSource;
import io.nearmiss.closs.expand.Expander;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.dindex.text.Typos;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.QueryBuilder;

/** Three ways to find a word's misspellings without finding the other words near it. */
public final class MailSearch {
  private MailSearch() {}

  /** Prints how many messages each way finds. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("clusters");
    try {
      run(folder, System.out);
    } finally {
      IOUtils.rm(folder);
    }
  }

  static void run(Path folder, PrintStream out) throws IOException {
    List<String> messages = new ArrayList<>(List.of("we recieve mail", "they recceive mail"));
    messages.addAll(Collections.nCopies(500, "we receive mail"));
    messages.addAll(Collections.nCopies(300, "looks deceive"));
    try (Analyzer analyzer = new StandardAnalyzer();
        Directory directory = new ByteBuffersDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
      for (String message : messages) {
        writer.addDocument(List.of(new TextField("body", message, Store.NO)));
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        IndexSearcher searcher = new IndexSearcher(reader);
        out.println("from the index: " + searcher.count(fromIndex(reader)));
        saveClusters(reader, folder);
        out.println("from a file: " + searcher.count(fromFile(folder, analyzer)));
        out.println("in an analyzer: " + searcher.count(inAnalyzer(folder)));
      }
    }
  }

  private static Query fromIndex(IndexReader reader) throws IOException {
    Expander expander = Expander.fromIndex();
    expander.warm(reader, "body");
    return expander.query("body", "receive");
  }

  private static void saveClusters(IndexReader reader, Path folder) throws IOException {
    Vocabulary words = Vocabulary.of(new TermSearcher(reader, "body"));
    try (Writer file = Files.newBufferedWriter(folder.resolve("body.clusters"))) {
      ClusterFile.write(new Clusterer().cluster(words).clusters(), file);
    }
  }

  private static Query fromFile(Path folder, Analyzer analyzer) throws IOException {
    Expander expander = Expander.from(ClusterSource.watching(folder.resolve("body.clusters")));
    TextQueryBuilder queries =
        new TextQueryBuilder(analyzer)
            .withField("body")
            .withTypos(Typos.NONE)
            .withVariants(expander);
    return queries.phrase("recieve mail");
  }

  private static Query inAnalyzer(Path folder) throws IOException {
    try (Analyzer analyzer =
        CustomAnalyzer.builder(folder)
            .withTokenizer("standard")
            .addTokenFilter("lowercase")
            .addTokenFilter("misspellings", "clusters", "body.clusters")
            .build()) {
      return new QueryBuilder(analyzer).createBooleanQuery("body", "Receive");
    }
  }
}
