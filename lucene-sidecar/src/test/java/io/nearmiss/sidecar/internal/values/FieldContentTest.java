package io.nearmiss.sidecar.internal.values;

import static io.nearmiss.sidecar.Indexes.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.sidecar.SidecarWarmer;
import io.nearmiss.sidecar.TermList;
import io.nearmiss.sidecar.WholeValues;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;

class FieldContentTest {
  private static final WholeValues VALUES = new WholeValues().with("f");
  private static final SidecarWarmer WARMER = new SidecarWarmer().with("f", TermList.SECTION);

  /** A segment for each document. */
  private static DirectoryReader index(List<List<Field>> documents) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig().setMergePolicy(NoMergePolicy.INSTANCE);
    try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
      for (List<Field> document : documents) {
        writer.addDocument(document);
        writer.flush();
      }
      return VALUES.wrap(DirectoryReader.open(writer));
    }
  }

  private static void assertOnlyTheLastSegmentIsSearched(List<List<Field>> documents)
      throws IOException {
    try (DirectoryReader reader = index(documents)) {
      assertTrue(SegmentTerms.exists(reader, "f"));
      assertNull(SegmentTerms.of(reader.leaves().get(0).reader(), "f"));
      assertEquals(1, WARMER.warmAll(reader).ready());
    }
  }

  @Test
  void aSegmentThatStoresNoTextDoesNotStopTheSearchOfOthers() throws IOException {
    assertOnlyTheLastSegmentIsSearched(
        List.of(
            List.of(new StoredField("f", 3)),
            List.of(new StoredField("f", new byte[] {-1})),
            List.of(new StoredField("f", "three"))));
    assertOnlyTheLastSegmentIsSearched(
        List.of(
            List.of(new IntPoint("f", 3)),
            List.of(new IntPoint("f", 3), new StoredField("f", "three"))));
  }

  @Test
  void aDocumentsStoredValueCountsWhicheverDocumentComesFirst() throws IOException {
    Field key = new SortedDocValuesField("f", new BytesRef("sort key"));
    List<Field> stored = List.of(key, new StoredField("f", "Stored"));
    List<Field> unstored = List.of(key);
    for (var documents : List.of(List.of(stored, unstored), List.of(unstored, stored))) {
      try (IndexWriter writer =
          new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig())) {
        writer.addDocuments(documents);
        try (DirectoryReader reader = VALUES.wrap(DirectoryReader.open(writer))) {
          TermsEnum values = SegmentTerms.of(only(reader), "f").terms().iterator();
          for (String expected : List.of("Stored", "sort key")) {
            assertEquals(expected, values.next().utf8ToString());
            assertEquals(1, values.docFreq());
          }
        }
      }
    }
  }

  @Test
  void aFieldWithoutTextDoesNotStopAReaderFromOpening() throws IOException {
    try (DirectoryReader reader = index(List.of(List.of(new StoredField("f", 3))))) {
      assertEquals(reader, WARMER.newSearcher(reader, null).getIndexReader());
      assertThrows(IllegalArgumentException.class, () -> WARMER.warmAll(reader));
    }
  }

  @Test
  void aSegmentIsReadOnceToLearnThatItHasNoText() throws IOException {
    try (DirectoryReader reader = index(List.of(List.of(new StoredField("f", 3))))) {
      LeafReader leaf = only(reader);
      AtomicInteger passes = new AtomicInteger();
      for (int query = 0; query < 3; query++) {
        assertEquals(
            FieldContent.NOT_TEXT,
            FieldContent.of(
                leaf,
                leaf.getFieldInfos().fieldInfo("f"),
                leaf.getCoreCacheHelper(),
                passes::incrementAndGet));
      }
      assertEquals(1, passes.get());
    }
  }
}
