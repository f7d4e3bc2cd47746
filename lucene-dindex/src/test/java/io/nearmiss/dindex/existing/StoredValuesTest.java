package io.nearmiss.dindex.existing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.Join;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedSetDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.SoftDeletesDirectoryReaderWrapper;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredValuesTest {
  private static final List<String> FIELDS =
      List.of(PlainScan.TRUTH, "sorted", WholeValues.nameOf("text"));

  private final long usualBudget = SidecarCache.budget();
  private final Random random = new Random(11);

  @AfterEach
  void restoreBudget() {
    SidecarCache.setBudget(usualBudget);
  }

  /** Several segments, both kinds of deletion, and from none to two values in a document. */
  private DirectoryReader index() throws IOException {
    Directory directory = new ByteBuffersDirectory();
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setMaxBufferedDocs(120)
            .setSoftDeletesField("gone")
            .setMergePolicy(NoMergePolicy.INSTANCE);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (int i = 0; i < 300; i++) {
        Term id = new Term("id", "" + random.nextInt(500));
        Document document = new Document();
        document.add(new StringField("id", id.text(), Field.Store.NO));
        for (int left = random.nextInt(3); left > 0; left--) {
          String value = PlainScan.randomText(random);
          document.add(new StoredField(PlainScan.TRUTH, value));
          document.add(new SortedSetDocValuesField("sorted", new BytesRef(value)));
          document.add(new TextField("text", value, Field.Store.YES));
        }
        if (random.nextBoolean()) {
          writer.updateDocument(id, document);
        } else {
          writer.softUpdateDocument(id, document, new NumericDocValuesField("gone", 1));
        }
      }
    }
    WholeValues values = new WholeValues().with(PlainScan.TRUTH).with("sorted").with("text");
    DirectoryReader live =
        new SoftDeletesDirectoryReaderWrapper(DirectoryReader.open(directory), "gone");
    return ExitableDirectoryReader.wrap(values.wrap(live), () -> false);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 25_000, 100_000_000})
  void wholeValuesAreSearchedExactlyWhateverFitsTheCache(long budget) throws IOException {
    SidecarCache.setBudget(SidecarCache.bytesUsed() + budget);
    try (DirectoryReader reader = index()) {
      PlainScan scan = new PlainScan(reader);
      for (int query = 0; query < 30; query++) {
        scan.check(
            FIELDS.get(query % 3),
            PlainScan.randomText(random),
            random.nextInt(6),
            1 + random.nextInt(8));
      }
      assertEquals(budget > 0, SidecarCache.bytesUsed(reader) > 0);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 100_000_000})
  void wholeValuesAreJoinedExactly(long budget) throws IOException {
    SidecarCache.setBudget(budget);
    try (DirectoryReader reader = index()) {
      List<String> values = List.copyOf(new PlainScan(reader).values());
      List<List<String>> expected = new ArrayList<>();
      for (String left : values) {
        for (String right : values) {
          if (left.compareTo(right) < 0 && PlainScan.distance(left, right) <= 1) {
            expected.add(List.of(left, right));
          }
        }
      }
      for (String field : FIELDS) {
        List<List<String>> pairs = new ArrayList<>();
        Join.within(new TermSearcher(reader, field), Tolerance.radius(1))
            .forEach(pair -> pairs.add(Stream.of(pair.left(), pair.right()).sorted().toList()));
        assertEquals(expected.size(), pairs.size());
        assertEquals(Set.copyOf(expected), Set.copyOf(pairs));
      }
    }
  }
}
