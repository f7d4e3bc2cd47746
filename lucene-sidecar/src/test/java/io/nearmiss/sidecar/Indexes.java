package io.nearmiss.sidecar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Small indexes for tests. */
public final class Indexes {
  static final SidecarCodec CODEC = new SidecarCodec().with("name", TermList.SECTION);

  private Indexes() {}

  static List<Field> named(String name) {
    return List.of(new StringField("name", name, Field.Store.YES));
  }

  /** Adds one segment of plain files, with the terms {@code word0} and up. */
  static Directory fill(Directory directory, Codec codec, int terms) throws IOException {
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(codec)
            .setUseCompoundFile(false)
            .setMergePolicy(NoMergePolicy.INSTANCE);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (int i = 0; i < terms; i++) {
        writer.addDocument(named("word" + i));
      }
    }
    return directory;
  }

  static Directory inMemory(Codec codec, int terms) throws IOException {
    return fill(new ByteBuffersDirectory(), codec, terms);
  }

  public static LeafReader only(IndexReader reader) {
    if (reader.leaves().size() != 1) {
      throw new AssertionError(reader);
    }
    return reader.leaves().get(0).reader();
  }

  static Map<String, String> contents(Path directory) throws IOException {
    Map<String, String> files = new HashMap<>();
    for (String name : directory.toFile().list()) {
      files.put(name, HexFormat.of().formatHex(Files.readAllBytes(directory.resolve(name))));
    }
    return files;
  }
}
