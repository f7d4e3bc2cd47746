package io.nearmiss.dindex;

import io.nearmiss.sidecar.SidecarCodec;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;

/** An index of one value a document, beside a plain list of what is live in it. */
final class TestIndex implements Closeable {
  static final String FIELD = "value";
  static final Codec FASTEST = new SidecarCodec().with(FIELD, DIndexSection.FASTEST);

  final DirectoryReader reader;
  final List<String> live = new ArrayList<>();
  private final Directory directory;

  private TestIndex(
      Directory directory,
      IndexWriterConfig config,
      List<String> values,
      int segments,
      Random deletions)
      throws IOException {
    this.directory = directory;
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      int perSegment = values.size() / segments + (values.size() % segments == 0 ? 0 : 1);
      for (int id = 0; id < values.size(); id++) {
        Document document = new Document();
        document.add(new StringField(FIELD, values.get(id), Field.Store.YES));
        document.add(new StringField("id", Integer.toString(id), Field.Store.NO));
        document.add(new NumericDocValuesField("weight", 10L * id));
        writer.addDocument(document);
        if (deletions != null && deletions.nextInt(5) == 0) {
          writer.deleteDocuments(new Term("id", Integer.toString(id)));
        } else {
          live.add(values.get(id));
        }
        if ((id + 1) % perSegment == 0) {
          writer.flush();
        }
      }
      if (deletions != null && deletions.nextBoolean()) {
        writer.forceMerge(1 + deletions.nextInt(3));
      }
    }
    reader = DirectoryReader.open(directory);
  }

  static TestIndex of(String... values) throws IOException {
    return of(new ByteBuffersDirectory(), FASTEST, List.of(values), 1);
  }

  static TestIndex of(Directory directory, Codec codec, List<String> values, int segments)
      throws IOException {
    IndexWriterConfig config =
        new IndexWriterConfig().setCodec(codec).setMergePolicy(NoMergePolicy.INSTANCE);
    return new TestIndex(directory, config, values, segments, null);
  }

  /** Any layout or none, in any number of segments and blocks, with deletions and merges or not. */
  static TestIndex random(Random random, List<String> values) throws IOException {
    DIndexSection[] layouts = {
      DIndexSection.FASTEST,
      DIndexSection.FASTEST,
      DIndexSection.WITHOUT_PIECES,
      DIndexSection.PAPER
    };
    SidecarCodec codec = new SidecarCodec().with(FIELD, layouts[random.nextInt(layouts.length)]);
    codec = random.nextBoolean() ? codec.with(FIELD, DIndexSection.WORDS) : codec;
    codec = random.nextInt(4) == 0 ? codec.withTermsPerBlock(1 + values.size() / 3) : codec;
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(random.nextInt(5) == 0 ? Codec.getDefault() : codec)
            .setUseCompoundFile(random.nextBoolean())
            .setMergeScheduler(new SerialMergeScheduler());
    int segments = random.nextBoolean() ? 1 : 1 + random.nextInt(5);
    return new TestIndex(
        new ByteBuffersDirectory(), config, values, segments, random.nextBoolean() ? random : null);
  }

  TermSearcher searcher() throws IOException {
    return new TermSearcher(reader, FIELD);
  }

  /** Every live value with its distance, in the order that the contract asks for. */
  List<Neighbor> scan(ToIntFunction<String> distance) {
    Map<String, Long> counts = new TreeMap<>();
    live.forEach(value -> counts.merge(value, 1L, Long::sum));
    List<Neighbor> all = new ArrayList<>();
    counts.forEach(
        (value, count) -> all.add(new Neighbor(value, distance.applyAsInt(value), count)));
    all.sort(
        Comparator.comparingInt(Neighbor::distance)
            .thenComparingLong(n -> -n.count())
            .thenComparing(n -> new Term(FIELD, n.term())));
    return all;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(reader, directory);
  }
}
