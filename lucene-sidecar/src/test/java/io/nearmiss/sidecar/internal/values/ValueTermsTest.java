package io.nearmiss.sidecar.internal.values;

import static io.nearmiss.sidecar.Indexes.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.TermList;
import io.nearmiss.sidecar.WholeValues;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedSetDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole values must look exactly like the same values indexed by Lucene, in {@code keyword}. */
class ValueTermsTest {
  private final long budget = SidecarCache.budget();
  private final Random random = new Random(7);
  private DirectoryReader reader;
  private LeafReader leaf;

  private String value() {
    return random.nextInt(4) == 0
        ? List.of("", "New York", "😀").get(random.nextInt(3))
        : "é " + Integer.toString(random.nextInt(600), 7);
  }

  @BeforeEach
  void index() throws IOException {
    Directory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (int doc = 0; doc < 600; doc++) {
        Document document = new Document();
        for (int left = random.nextInt(4); left > 0; left--) {
          String value = value();
          document.add(new StringField("keyword", value, Field.Store.NO));
          document.add(new StoredField("stored", value));
          document.add(new StoredField("bytes", new BytesRef(value)));
          document.add(new SortedSetDocValuesField("sorted", new BytesRef(value)));
          document.add(new TextField("text", value, Field.Store.YES));
          document.add(new StoredField("both", value));
          document.add(new SortedSetDocValuesField("both", new BytesRef("sort key")));
        }
        document.add(new IntPoint("point", doc));
        document.add(new StoredField("number", doc));
        document.add(new NumericDocValuesField("weight", doc));
        writer.addDocument(document);
      }
    }
    WholeValues values = new WholeValues();
    for (String field : List.of("stored", "bytes", "sorted", "both", "point", "number", "weight")) {
      values = values.with(field);
    }
    for (String field : List.of("text", "sorted", "missing")) {
      values = values.with(field);
    }
    reader = values.wrap(DirectoryReader.open(directory));
    leaf = only(reader);
  }

  @AfterEach
  void close() throws IOException {
    reader.close();
    SidecarCache.setBudget(budget);
  }

  private static String describe(TermsEnum term) throws IOException {
    List<Integer> docs = new ArrayList<>();
    PostingsEnum postings = term.postings(null, PostingsEnum.NONE);
    while (postings.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      docs.add(postings.docID());
    }
    int late = term.postings(null, PostingsEnum.NONE).advance(300);
    return term.term().utf8ToString() + " " + term.docFreq() + docs + late;
  }

  private static String next(TermsEnum terms) throws IOException {
    return terms.next() == null ? null : describe(terms);
  }

  private void assertLikeKeywords(Terms actual) throws IOException {
    Terms expected = leaf.terms("keyword");
    assertEquals(expected.getDocCount(), actual.getDocCount());
    assertEquals(expected.getSumDocFreq(), actual.getSumDocFreq());
    TermsEnum want = expected.iterator();
    TermsEnum got = actual.iterator();
    for (String term = ""; term != null; ) {
      term = next(want);
      assertEquals(term, next(got));
    }
    for (int seek = 0; seek < 30; seek++) {
      BytesRef target = new BytesRef(value() + (random.nextBoolean() ? "" : "0"));
      TermsEnum.SeekStatus status = want.seekCeil(target);
      assertEquals(status == TermsEnum.SeekStatus.FOUND, got.seekExact(target));
      if (status != TermsEnum.SeekStatus.FOUND) {
        assertEquals(status, got.seekCeil(target));
      }
      if (status != TermsEnum.SeekStatus.END) {
        assertEquals(describe(want), describe(got));
        assertEquals(next(want), next(got));
      }
    }
  }

  private ValueTerms inSmallWindows(String field, Deadline eachPass) {
    SidecarCache.setBudget(0);
    return new ValueTerms(
        leaf, leaf.getFieldInfos().fieldInfo(field), leaf.getCoreCacheHelper(), eachPass, 4000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stored", "bytes", "sorted", "both", "stored(text)", "stored(sorted)"})
  void wholeValuesAreTermsWithSections(String field) throws IOException {
    assertTrue(SegmentTerms.exists(reader, field));
    assertLikeKeywords(SegmentTerms.of(leaf, field).terms());
    assertEquals(TermList.expected(leaf.terms("keyword")), TermList.read(leaf, field));
  }

  @ParameterizedTest
  @ValueSource(strings = {"stored", "sorted"})
  void valuesThatDoNotFitAreReadInWindows(String field) throws IOException {
    AtomicInteger passes = new AtomicInteger();
    assertLikeKeywords(inSmallWindows(field, passes::incrementAndGet));
    assertTrue(passes.get() > 10);
    assertNull(TermList.blocks(leaf, field));
    assertEquals(0, SidecarCache.bytesUsed(reader));
  }

  @Test
  void aSelectiveSearchOfValuesThatDoNotFitTakesOnePass() throws IOException {
    AtomicInteger passes = new AtomicInteger();
    ValueTerms terms = inSmallWindows("stored", passes::incrementAndGet);
    TermsEnum matches =
        terms.iterator(value -> value.utf8ToString().endsWith("66"), passes::incrementAndGet);
    TermsEnum lookUp = terms.iterator();
    TermsEnum want = leaf.terms("keyword").iterator();
    int found = 0;
    while (want.next() != null) {
      if (want.term().utf8ToString().endsWith("66")) {
        assertEquals(describe(want), next(matches));
        assertTrue(lookUp.seekExact(want.term()));
        assertEquals(describe(want), describe(lookUp));
        found++;
      }
    }
    assertTrue(found > 3);
    assertEquals(1, passes.get());
    want.seekExact(lookUp.term());
    assertEquals(next(want), next(lookUp));
  }

  @Test
  void aFieldsTokensAndItsWholeValuesAreCachedApart() throws IOException {
    assertEquals(TermList.expected(leaf.terms("text")), TermList.read(leaf, "text"));
    assertEquals(TermList.expected(leaf.terms("keyword")), TermList.read(leaf, "stored(text)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"point", "number", "weight"})
  void fieldsWithoutTextAreRefusedByName(String field) throws IOException {
    assertNull(SegmentTerms.of(leaf, field));
    String message =
        assertThrows(IllegalArgumentException.class, () -> SegmentTerms.exists(reader, field))
            .getMessage();
    assertTrue(message.contains('"' + field + "\" cannot be searched"), message);
  }

  @Test
  void aFieldThatIsNotStoredHasNoStoredValues() throws IOException {
    assertEquals(FieldContent.NOTHING, FieldContent.of(reader, "keyword"));
    assertFalse(SegmentTerms.exists(reader, "stored(missing)"));
    assertNull(SegmentTerms.of(leaf, "stored(missing)"));
  }

  @Test
  void readingStoredValuesObeysAnExitableReadersClock() throws IOException {
    AtomicBoolean late = new AtomicBoolean();
    LeafReader exitable = only(ExitableDirectoryReader.wrap(reader, late::get));
    SegmentTerms terms = SegmentTerms.of(exitable, "stored");
    late.set(true);
    assertThrows(
        ExitableDirectoryReader.ExitingReaderException.class,
        () -> terms.acquire(TermList.SECTION, terms.deadline()));
    assertEquals(0, SidecarCache.bytesUsed(reader));
  }
}
