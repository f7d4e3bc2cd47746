package io.nearmiss.closs.expand;

import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Variant;
import io.nearmiss.sidecar.WholeValues;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;

/** A growing index of short texts, of which every search opens a new reader. */
final class Mail implements Closeable {
  static final String FIELD = "body";
  static final Analyzer STANDARD = new StandardAnalyzer();

  private final Directory directory = new ByteBuffersDirectory();
  final IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(STANDARD));

  WholeValues values = new WholeValues();

  Mail(String... texts) throws IOException {
    for (String text : texts) {
      add(1, text);
    }
  }

  void add(int times, String text) throws IOException {
    for (int i = 0; i < times; i++) {
      writer.addDocument(List.of(new TextField(FIELD, text, Store.YES)));
    }
  }

  /** The distinct texts that match, best first. */
  List<String> hits(Query query) throws IOException {
    try (DirectoryReader reader = values.wrap(DirectoryReader.open(writer))) {
      List<String> texts = new ArrayList<>();
      var stored = reader.storedFields();
      for (ScoreDoc hit : new IndexSearcher(reader).search(query, 100_000).scoreDocs) {
        texts.add(stored.document(hit.doc).get(FIELD));
      }
      return texts.stream().distinct().toList();
    }
  }

  static Clusters cluster(String canonical, String... variants) {
    List<Variant> all =
        Arrays.stream(variants).map(term -> new Variant(term, 1, 1, Kind.TYPO)).toList();
    return new Clusters(List.of(new Cluster(canonical, 100, all)));
  }

  static Path save(Clusters clusters, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      ClusterFile.write(clusters, out);
    }
    return file;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(writer, directory);
  }
}
