package io.nearmiss.examples.existing;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexCopy;
import io.nearmiss.sidecar.NewIndex;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.SidecarWarmer;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;

/** Searches a stock index as it is, enriches a copy, keeps writing to that, and strips it. */
public final class ExistingCatalogue {
  private ExistingCatalogue() {}

  /** Runs in a temporary folder. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("nearmiss-example");
    try {
      run(folder, System.out);
    } finally {
      IOUtils.rm(folder);
    }
  }

  static void run(Path folder, PrintStream out) throws IOException {
    Path original = folder.resolve("original");
    NewIndex.write(
        original,
        new IndexWriterConfig(),
        writer -> {
          writer.addDocument(product("Copper Kettle", "Hearth & Home"));
          writer.addDocument(product("Coper kettel, large", "Hearth and Home"));
        });
    searchAsItIs(original, out);
    enrich(original, folder.resolve("enriched"), out);
    keepWriting(folder.resolve("enriched"), out);
    strip(folder.resolve("enriched"), folder.resolve("stripped"), out);
  }

  private static Document product(String title, String maker) {
    Document product = new Document();
    product.add(new TextField("title", title, Field.Store.YES));
    product.add(new StoredField("maker", maker));
    return product;
  }

  private static void searchAsItIs(Path original, PrintStream out) throws IOException {
    try (ExistingIndex index = ExistingIndex.open(original)) {
      WholeValues values = new WholeValues().with("maker").with("title");
      IndexReader reader = values.wrap(index.reader());
      out.println(new TermSearcher(reader, "title").within("kettle", 2));
      out.println(new TermSearcher(reader, "maker").nearest("Heart & Home", 1));
      Query wholeTitle = DIndexQuery.within(WholeValues.nameOf("title"), "Copper Ketle", 1);
      out.println(new IndexSearcher(reader).count(wholeTitle));
    }
  }

  private static void enrich(Path original, Path enriched, PrintStream out) throws IOException {
    Map<String, String> mended = Map.of("coper", "copper", "kettel", "kettle");
    try (ExistingIndex index = ExistingIndex.open(original)) {
      IndexCopy.of(index)
          .withSection("title", DIndexSection.FASTEST)
          .withStoredValues("maker", "makerWhole")
          .withSection("makerWhole", DIndexSection.FASTEST)
          .withCanonicalTerms("title", "titleMended", term -> mended.getOrDefault(term, term))
          .writeTo(enriched);
    }
    try (ExistingIndex index = ExistingIndex.open(enriched)) {
      Query phrase = new PhraseQuery("titleMended", "copper", "kettle");
      out.println(new IndexSearcher(index.reader()).count(phrase));
    }
  }

  private static void keepWriting(Path enriched, PrintStream out) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig();
    config.setCodec(new SidecarCodec(config.getCodec()).with("title", DIndexSection.FASTEST));
    SidecarWarmer warmer = new SidecarWarmer().with("maker", DIndexSection.FASTEST);
    WholeValues values = new WholeValues().with("maker");
    config.setMergedSegmentWarmer(segment -> warmer.warm(values.wrap(segment)));
    try (Directory directory = FSDirectory.open(enriched);
        IndexWriter writer = new IndexWriter(directory, config);
        SearcherManager searchers =
            new SearcherManager(values.wrap(DirectoryReader.open(writer)), warmer)) {
      writer.addDocument(product("Steel kettle", "Harth & Home"));
      searchers.maybeRefreshBlocking();
      IndexSearcher searcher = searchers.acquire();
      try {
        out.println("warm: " + (SidecarCache.bytesUsed(searcher.getIndexReader()) > 0));
        out.println(searcher.count(DIndexQuery.within("maker", "Hearth & Home", 1)));
      } finally {
        searchers.release(searcher);
      }
    }
  }

  private static void strip(Path enriched, Path stripped, PrintStream out) throws IOException {
    try (ExistingIndex index = ExistingIndex.open(enriched)) {
      out.println(IndexCopy.of(index).withoutSidecars().writeTo(stripped));
    }
  }
}
