package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.QUERIES;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.text.Corpus.Layout;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.uhighlight.UnifiedHighlighter;
import org.apache.lucene.search.uhighlight.UnifiedHighlighter.OffsetSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(value = OffsetSource.class, mode = EnumSource.Mode.EXCLUDE, names = "NONE_NEEDED")
class HighlightingTest {
  @Parameter OffsetSource offsets;

  @Test
  void markupInADocumentStaysText() throws IOException {
    try (Corpus corpus = Corpus.of("<img> lamp")) {
      Query query = Corpus.QUERIES.anyWords("lampp");
      TextHighlighter highlighter = new TextHighlighter(corpus.searcher(), Corpus.STANDARD);
      assertEquals(
          "&lt;img&gt; <b>lamp</b>",
          highlighter.highlight(Corpus.FIELD, query, corpus.searcher().search(query, 1))[0]);
    }
  }

  @Test
  void aTitleIsNotCutAtItsAbbreviations() throws IOException {
    Query query = QUERIES.anyWords("boot");
    assertEquals(
        "Dr. Martens 8 in. Leather <b>Boot</b>",
        marked(query, true, "Dr. Martens 8 in. Leather Boot"));
  }

  @Test
  void theWordWithinTheRadiusIsMarked() throws IOException {
    for (Query query :
        List.of(DIndexQuery.within(FIELD, "recieve", 2), QUERIES.allWords("recieve"))) {
      assertEquals("we <b>receive</b> mail", marked(query, false, "we receive mail"));
      assertEquals("we <b>receive</b> mail", marked(query, true, "we receive mail"));
    }
  }

  @Test
  void aNearestQueryMarksTheNearestTermsOfTheWholeIndex() throws IOException {
    Query query = DIndexQuery.nearest(FIELD, "receive", 2);
    assertEquals("we <b>receive</b> mail", marked(query, true, "we receive mail", "deceive"));
  }

  @Test
  void aPhraseIsMarkedOnlyWhereItsWordsStandInARow() throws IOException {
    assertEquals(
        "copper and a <b>copper</b> <b>kettle</b> or kettle",
        marked(QUERIES.phrase("coper ketle"), false, "copper and a copper kettle or kettle"));
  }

  @Test
  void splitJoinedAndUnfinishedWordsAreMarked() throws IOException {
    String text = "tea in a tea pot, wireless lighthouse";
    assertEquals(
        "tea in a <b>tea</b> <b>pot</b>, <b>wireless</b> <b>lighthouse</b>",
        marked(QUERIES.asYouType().allWords("teapot light house wirle"), false, text));
    assertEquals(
        "tea in a tea pot, <b>wireless</b> lighthouse",
        marked(QUERIES.asYouType().allWords("wi"), false, text));
  }

  @Test
  void aFieldIsMarkedThoughAnotherHoldsSomeOfTheWords() throws IOException {
    Query query = QUERIES.withField("brand").allWords("amce ketle");
    assertEquals("a <b>kettle</b>", marked(query, true, "a kettle"));
  }

  @Test
  void aSpellingThatIsUnlikelyInTheWholeIndexIsNotMarked() throws IOException {
    Query query = QUERIES.withLikelySpellingsOnly().anyWords("lawn mower");
    assertEquals("<b>lawn</b> power", marked(query, true, "lawn power", "a red push mower"));
  }

  private String marked(Query query, boolean byOurs, String... texts) throws IOException {
    FieldType type = new FieldType(TextField.TYPE_STORED);
    if (offsets == OffsetSource.POSTINGS || offsets == OffsetSource.POSTINGS_WITH_TERM_VECTORS) {
      type.setIndexOptions(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS_AND_OFFSETS);
    }
    type.setStoreTermVectors(offsets.name().endsWith("TERM_VECTORS"));
    type.setStoreTermVectorPositions(offsets == OffsetSource.TERM_VECTORS);
    type.setStoreTermVectorOffsets(offsets == OffsetSource.TERM_VECTORS);
    try (Corpus corpus =
        new Corpus(
            Layout.SIDECAR,
            Corpus.STANDARD,
            List.of(texts),
            text -> List.of(new Field(FIELD, text, type), Corpus.text("brand", "acme")))) {
      IndexSearcher searcher = corpus.searcher();
      UnifiedHighlighter highlighter =
          byOurs
              ? new TextHighlighter(searcher, Corpus.STANDARD)
              : UnifiedHighlighter.builder(searcher, Corpus.STANDARD).build();
      return highlighter.highlight(FIELD, query, searcher.search(query, 1))[0];
    }
  }
}
