package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/**
 * Damages a side-car and searches it. A search may end normally, since it verifies no checksum. If
 * it fails, then with a {@link CorruptIndexException} that names the file.
 *
 * <p>The input is a byte that picks the sample and the file, and then patches of four bytes: three
 * for the distance from the file's end, where the metadata lies, and one for the new value.
 */
public final class SidecarFuzzer {
  static final String DATA_FILE = "_0_NearMiss_0.nmd";
  private static final String META_FILE = "_0_NearMiss_0.nmm";
  private static final List<StructureSample> SAMPLES = List.of(StructureSample.values());
  private static final Map<StructureSample, Subject> SUBJECTS =
      new EnumMap<>(StructureSample.class);

  private SidecarFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    ByteBuffer in = ByteBuffer.wrap(input);
    int choice = Byte.toUnsignedInt(in.get());
    Subject subject = subject(SAMPLES.get(choice % SAMPLES.size()));
    String file = choice < 240 ? DATA_FILE : META_FILE;
    byte[] bytes = subject.bytes(file);
    while (in.remaining() >= Integer.BYTES) {
      int patch = in.getInt();
      bytes[bytes.length - 1 - (patch >>> Byte.SIZE) % bytes.length] = (byte) patch;
    }
    subject.isReportedCorrupt(new ByteBuffersDirectory(), file, bytes);
  }

  static Subject subject(StructureSample sample) {
    return SUBJECTS.computeIfAbsent(sample, Subject::new);
  }

  /** The sound files of an index of one sample. */
  static final class Subject {
    private static final int QUERIES = 4;

    private final StructureSample sample;
    private final List<String> values;
    private final Map<String, byte[]> files = new TreeMap<>();

    private Subject(StructureSample sample) {
      this.sample = sample;
      values = sample.generate();
      try (Directory directory = new ByteBuffersDirectory()) {
        try (IndexWriter writer = StructureFixture.newWriter(directory)) {
          for (String value : values) {
            writer.addDocument(List.of(new StringField(sample.name(), value, Field.Store.NO)));
          }
        }
        for (String file : directory.listAll()) {
          files.put(file, StructureFixture.read(directory, file));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    byte[] bytes(String file) {
      return files.get(file).clone();
    }

    /** Searches a copy in which one file has other bytes. The directory is left empty. */
    boolean isReportedCorrupt(Directory directory, String file, byte[] bytes) throws IOException {
      for (String name : files.keySet()) {
        StructureFixture.write(directory, name, name.equals(file) ? bytes : files.get(name));
      }
      try (DirectoryReader reader = DirectoryReader.open(directory)) {
        search(reader);
        return false;
      } catch (CorruptIndexException e) {
        assertTrue(e.getMessage().contains(file), e::getMessage);
        return true;
      } finally {
        for (String name : files.keySet()) {
          directory.deleteFile(name);
        }
      }
    }

    private void search(DirectoryReader reader) throws IOException {
      TermSearcher terms = new TermSearcher(reader, sample.name());
      IndexSearcher documents = new IndexSearcher(reader);
      documents.setQueryCache(null);
      boolean words = sample == StructureSample.WORDS;
      for (int i = 0; i < QUERIES; i++) {
        String text = values.get((2 * i + 1) * values.size() / (2 * QUERIES));
        EditDistance distance = PlainDistance.unit(i % 2 == 0, words).product();
        Tolerance tolerance = Tolerance.radius(1 + i).measuredBy(distance);
        terms.within(text, tolerance).forEach(near -> assertNotNull(near.term()));
        documents.search(DIndexQuery.within(sample.name(), text, tolerance), 5);
        documents.search(
            DIndexQuery.nearest(sample.name(), text, 3, Tolerance.radius(9).measuredBy(distance)),
            5);
      }
    }
  }
}
