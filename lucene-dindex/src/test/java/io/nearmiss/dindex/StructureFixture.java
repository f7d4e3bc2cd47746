package io.nearmiss.dindex;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;

/** A zipped index of one segment, with a field for each {@link StructureSample}. */
final class StructureFixture {
  private StructureFixture() {}

  static Path path(int version) {
    return Path.of(
        System.getProperty("nearmiss.root"),
        "lucene-dindex/src/test/resources/indexes/structures-" + version + ".zip");
  }

  static Directory open(int version) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(path(version)))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        write(directory, entry.getName(), zip.readAllBytes());
      }
    }
    return directory;
  }

  /** Writes the current version's fixture, and fails if it has one. */
  static void create() throws IOException {
    Directory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = newWriter(directory)) {
      for (StructureSample sample : StructureSample.values()) {
        for (String value : sample.generate()) {
          writer.addDocument(List.of(new StringField(sample.name(), value, Field.Store.NO)));
        }
      }
    }
    Path path = path(DIndexSection.FASTEST.version());
    try (var zip =
        new ZipOutputStream(Files.newOutputStream(path, StandardOpenOption.CREATE_NEW))) {
      for (String file : directory.listAll()) {
        zip.putNextEntry(new ZipEntry(file));
        zip.write(read(directory, file));
      }
    }
  }

  static IndexWriter newWriter(Directory directory) throws IOException {
    return new IndexWriter(
        directory,
        new IndexWriterConfig()
            .setCodec(StructureSample.codec())
            // Fixtures are read on both Lucenes, and a writer takes only segments of its own age.
            .setIndexCreatedVersionMajor(9)
            .setUseCompoundFile(false)
            .setMergePolicy(NoMergePolicy.INSTANCE));
  }

  static byte[] read(Directory directory, String file) throws IOException {
    try (IndexInput in = directory.openInput(file, IOContext.READONCE)) {
      byte[] bytes = new byte[(int) in.length()];
      in.readBytes(bytes, 0, bytes.length);
      return bytes;
    }
  }

  static void write(Directory directory, String file, byte[] bytes) throws IOException {
    try (IndexOutput out = directory.createOutput(file, IOContext.DEFAULT)) {
      out.writeBytes(bytes, bytes.length);
    }
  }
}
