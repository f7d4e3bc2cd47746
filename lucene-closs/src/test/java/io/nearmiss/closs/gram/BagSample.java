package io.nearmiss.closs.gram;

import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;

/** The terms of a stored block of bags, and the fixture that keeps each version's bytes. */
enum BagSample {
  /** Has no padding. */
  UNIGRAMS(1, 0),
  BIGRAMS(2, 0),
  TRIGRAMS(3, 0),
  /** Has more grams than fit one part, and grams that repeat more than 255 times. */
  PARTS(QGramBag.MAX_GRAM_SIZE, 340);

  static final String FIELD = "f";
  static final List<String> WORDS =
      List.of("a", "anna", "anne", "annie", "banana", "diane", "Zürich", "😀😀😀", "ab".repeat(90));

  final int q;
  private final int longestRun;

  BagSample(int q, int longestRun) {
    this.q = q;
    this.longestRun = longestRun;
  }

  List<String> terms() {
    return Stream.concat(WORDS.stream(), IntStream.rangeClosed(1, longestRun).mapToObj("n"::repeat))
        .toList();
  }

  Path path(int version) {
    String name = name().toLowerCase(Locale.ROOT) + "-" + version + ".bin";
    return Path.of(
        System.getProperty("nearmiss.root"),
        "lucene-closs/src/test/resources/blocks",
        this == PARTS ? name + ".gz" : name);
  }

  byte[] kept(int version) throws IOException {
    try (InputStream file = Files.newInputStream(path(version));
        InputStream in = this == PARTS ? new GZIPInputStream(file) : file) {
      return in.readAllBytes();
    }
  }

  /** Writes the current version's fixture, and fails if it has one. */
  void keep() throws IOException {
    Path path = path(BagSection.of(q).version());
    try (OutputStream file = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
        OutputStream out = this == PARTS ? new GZIPOutputStream(file) : file) {
      out.write(written());
    }
  }

  /** The block as it is written today. */
  byte[] written() throws IOException {
    try (Directory directory = index(BagSection.of(q));
        IndexInput in = directory.openInput("_0_NearMiss_0.nmd", IOContext.READONCE)) {
      int header = CodecUtil.indexHeaderLength("NearMissData", "NearMiss_0");
      in.seek(IndexOutput.alignOffset(header, Long.BYTES));
      byte[] block = new byte[(int) (in.length() - in.getFilePointer()) - CodecUtil.footerLength()];
      in.readBytes(block, 0, block.length);
      return block;
    }
  }

  Directory index(Section<?> section) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(new SidecarCodec().with(FIELD, section))
            .setUseCompoundFile(false);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (String term : terms()) {
        writer.addDocument(List.of(new StringField(FIELD, term, Field.Store.NO)));
      }
    }
    return directory;
  }
}
