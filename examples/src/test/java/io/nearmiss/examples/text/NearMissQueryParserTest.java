package io.nearmiss.examples.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.junit.jupiter.api.Test;

class NearMissQueryParserTest {
  private static final Analyzer ANALYZER = new StandardAnalyzer();
  private static final List<String> TEXTS =
      List.of("lighthouse keeper", "lighthouse", "copper kettle", "settle", "cattle", "kettles");

  private final QueryParser ours = new NearMissQueryParser("text", ANALYZER, Set.of("text"));
  private final QueryParser stock = new QueryParser("text", ANALYZER);

  @Test
  void threeEditsAndMoreWork() throws IOException, ParseException {
    assertEquals(List.of(), hits(stock, "Lyhthose~3"));
    assertEquals(TEXTS.subList(0, 2), hits(ours, "Lyhthose~3"));
    assertEquals(List.of("lighthouse"), hits(ours, "lytehowse~5 -keper~1"));
  }

  @Test
  void upToTwoEditsItMatchesWhatTheStockParserDoes() throws IOException, ParseException {
    for (int prefix : new int[] {0, 2}) {
      ours.setFuzzyPrefixLength(prefix);
      stock.setFuzzyPrefixLength(prefix);
      for (String query :
          List.of("ketlte~1", "ektlte~2", "kettle~", "kettle~0", "kettle~0.8", "+coper~ +kettle")) {
        assertEquals(hits(stock, query), hits(ours, query), query);
      }
    }
    assertEquals(List.of("copper kettle"), hits(ours, "ketlte~1"));
  }

  @Test
  void fieldsThatAreOnlyStoredOrNumericMatchNothing() throws IOException, ParseException {
    for (String query : List.of("note:secrat~1", "note:a~9", "price:1~1", "rank:1~1", "no:a~1")) {
      assertEquals(List.of(), hits(ours, query), query);
    }
  }

  /** The matching texts, in the order in which they were indexed. */
  private static List<String> hits(QueryParser parser, String query)
      throws IOException, ParseException {
    try (Directory directory = new ByteBuffersDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(ANALYZER))) {
      for (String text : TEXTS) {
        writer.addDocument(
            List.of(
                new TextField("text", text, Store.NO),
                new StoredField("note", "secret"),
                new IntPoint("price", 1),
                new NumericDocValuesField("rank", 1)));
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        return Arrays.stream(new IndexSearcher(reader).search(parser.parse(query), 10).scoreDocs)
            .map(hit -> hit.doc)
            .sorted()
            .map(TEXTS::get)
            .toList();
      }
    }
  }
}
