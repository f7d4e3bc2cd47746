package io.nearmiss.sidecar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.codecs.perfield.PerFieldPostingsFormat;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.suggest.document.PrefixCompletionQuery;
import org.apache.lucene.search.suggest.document.SuggestField;
import org.apache.lucene.search.suggest.document.SuggestIndexSearcher;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class CompletionFieldTest {
  private static final Analyzer ANALYZER = new StandardAnalyzer();
  private static final PostingsFormat STOCK = SidecarCodec.formatOf(Codec.getDefault(), "");
  private static final PostingsFormat COMPLETION =
      PostingsFormat.forName(STOCK.getName().replace("Lucene", "Completion"));
  private static final Codec CODEC =
      new FilterCodec(Codec.getDefault().getName(), Codec.getDefault()) {
        @Override
        public PostingsFormat postingsFormat() {
          return new PerFieldPostingsFormat() {
            @Override
            public PostingsFormat getPostingsFormatForField(String field) {
              return field.equals("suggest") ? COMPLETION : STOCK;
            }
          };
        }
      };

  @TempDir Path folder;

  private Path index(Codec codec) throws IOException {
    Path path = folder.resolve("source");
    try (Directory directory = FSDirectory.open(path);
        IndexWriter writer =
            new IndexWriter(directory, new IndexWriterConfig(ANALYZER).setCodec(codec))) {
      writer.addDocument(
          List.of(
              new SuggestField("suggest", "kettle", 1),
              new StringField("name", "kettle", Field.Store.NO)));
    }
    return path;
  }

  private static void assertSuggests(Path path) throws IOException {
    try (ExistingIndex index = ExistingIndex.open(path)) {
      var query = new PrefixCompletionQuery(ANALYZER, new Term("suggest", "ket"));
      var found = new SuggestIndexSearcher(index.reader()).suggest(query, 1, false);
      assertEquals("kettle", found.scoreLookupDocs()[0].key.toString());
    }
  }

  private static void assertRefused(Executable action) {
    String message = assertThrows(IllegalArgumentException.class, action).getMessage();
    assertTrue(message.contains("would break its suggester"), message);
  }

  @Test
  void aSuggesterOutlivesSidecarsOnOtherFieldsAndCopies() throws IOException {
    Path source = index(new SidecarCodec(CODEC).with("name", TermList.SECTION));
    assertSuggests(source);
    try (ExistingIndex index = ExistingIndex.open(source)) {
      IndexCopy.of(index).withSection("name", TermList.SECTION).writeTo(folder.resolve("enriched"));
      IndexCopy.of(index).withoutSidecars().writeTo(folder.resolve("stripped"));
    }
    assertSuggests(folder.resolve("enriched"));
    assertSuggests(folder.resolve("stripped"));
  }

  @Test
  void aSidecarOnACompletionFieldIsRefusedBeforeAnythingIsWritten() throws IOException {
    assertRefused(() -> new SidecarCodec(CODEC).with("suggest", TermList.SECTION));
    assertRefused(() -> new SidecarPostingsFormat(COMPLETION, List.of(TermList.SECTION)));
    Path target = folder.resolve("copy");
    try (ExistingIndex index = ExistingIndex.open(index(CODEC))) {
      IndexCopy copy = IndexCopy.of(index).withSection("suggest", TermList.SECTION);
      assertRefused(() -> copy.check(target));
      assertRefused(() -> copy.writeTo(target));
    }
    assertFalse(Files.exists(target));
  }
}
