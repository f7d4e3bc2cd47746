package io.nearmiss.benchmarks.existing;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;

/**
 * Searches one huge segment by its dictionary and by its stored values, then merges it with a
 * D-index and searches again. Meant for {@code -Xmx1g}; fails unless all three agree.
 */
public final class SmallHeap {
  private static final int TERMS_PER_DOCUMENT = 10;
  private static final int RADIUS = 3;
  private static final String QUERY = term(12_345) + "x";

  private SmallHeap() {}

  /** Takes the number of distinct terms, by default 20 million. */
  public static void main(String[] args) throws IOException {
    int terms = args.length > 0 ? Integer.parseInt(args[0]) : 20_000_000;
    System.out.println(terms + " terms, heap " + (Runtime.getRuntime().maxMemory() >> 20) + " MB");
    Path folder = Files.createTempDirectory("nearmiss-small-heap");
    try (Directory directory = FSDirectory.open(folder)) {
      timed("index with stock Lucene", () -> add(directory, Codec.getDefault(), 0, terms));
      List<Neighbor> byDictionary = search(directory, "name", "with no side-car");
      List<Neighbor> byValues = search(directory, "stored", "stored values");
      Codec ours = new SidecarCodec().with("name", DIndexSection.FASTEST);
      // One more document, far from the query, gives the writer two segments to merge.
      timed("merge with a D-index", () -> add(directory, ours, terms, terms + TERMS_PER_DOCUMENT));
      List<Neighbor> bySidecar = search(directory, "name", "with the side-car");
      if (bySidecar.isEmpty() || !bySidecar.equals(byDictionary) || !bySidecar.equals(byValues)) {
        throw new IllegalStateException(List.of(byDictionary, byValues, bySidecar).toString());
      }
      try (ExistingIndex index = ExistingIndex.open(folder)) {
        index.describe().fields().forEach(field -> field.sidecars().forEach(System.out::println));
      }
      System.out.println("all three found the same " + bySidecar.size() + " terms");
    } finally {
      IOUtils.rm(folder);
    }
  }

  /** An odd multiplier permutes the 44-bit numbers, so the terms are distinct. */
  private static String term(int number) {
    return Long.toString((number * 0x9E3779B97F4A7C15L) & ((1L << 44) - 1), Character.MAX_RADIX);
  }

  private static int add(Directory directory, Codec codec, int from, int to) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig().setCodec(codec).setRAMBufferSizeMB(256);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (int first = from; first < to; first += TERMS_PER_DOCUMENT) {
        Document document = new Document();
        for (int i = first; i < first + TERMS_PER_DOCUMENT; i++) {
          document.add(new StringField("name", term(i), Field.Store.NO));
          document.add(new StoredField("stored", term(i)));
        }
        writer.addDocument(document);
      }
      writer.forceMerge(1);
      return writer.getDocStats().numDocs;
    }
  }

  private static List<Neighbor> search(Directory directory, String field, String how)
      throws IOException {
    try (DirectoryReader reader =
        new WholeValues().with("stored").wrap(DirectoryReader.open(directory))) {
      List<Neighbor> found =
          timed(
              "first search, " + how, () -> new TermSearcher(reader, field).within(QUERY, RADIUS));
      IndexSearcher searcher = new IndexSearcher(reader);
      timed("query, " + how, () -> searcher.count(DIndexQuery.within(field, QUERY, RADIUS)));
      System.out.println("bytes in the cache\t" + SidecarCache.bytesUsed(reader));
      return found;
    }
  }

  private static <T> T timed(String step, IOSupplier<T> work) throws IOException {
    long start = System.nanoTime();
    T result = work.get();
    System.out.printf(Locale.ROOT, "%s\t%.2f s%n", step, (System.nanoTime() - start) / 1e9);
    return result;
  }
}
