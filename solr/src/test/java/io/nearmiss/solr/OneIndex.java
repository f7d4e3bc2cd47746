package io.nearmiss.solr;

import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchSearcher;
import io.nearmiss.dindex.TermSearcher;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;
import org.apache.solr.common.SolrInputDocument;

/** The same documents in one plain Lucene index: what a collection has to agree with. */
final class OneIndex implements Closeable {
  final Analyzer analyzer = new StandardAnalyzer();
  private final Directory directory = new ByteBuffersDirectory();
  private final DirectoryReader reader;

  OneIndex(Iterable<SolrInputDocument> documents) throws IOException {
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
      for (SolrInputDocument document : documents) {
        writer.addDocument(
            List.of(
                new StringField("id", (String) document.getFieldValue("id"), Store.YES),
                new StringField("name", (String) document.getFieldValue("name"), Store.NO),
                new StringField("group", (String) document.getFieldValue("group"), Store.NO),
                new TextField("text", (String) document.getFieldValue("text"), Store.NO),
                new NumericDocValuesField("weight", (Long) document.getFieldValue("weight"))));
      }
    }
    reader = DirectoryReader.open(directory);
  }

  TermSearcher terms(String field) throws IOException {
    return new TermSearcher(reader, field);
  }

  MatchSearcher matches(MatchFields fields) throws IOException {
    return new MatchSearcher(reader, fields);
  }

  /** Each hit's id and score. */
  Map<String, Float> hits(Query query) throws IOException {
    Map<String, Float> hits = new TreeMap<>();
    for (ScoreDoc hit : new IndexSearcher(reader).search(query, reader.maxDoc()).scoreDocs) {
      hits.put(reader.storedFields().document(hit.doc).get("id"), hit.score);
    }
    return hits;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(reader, directory, analyzer);
  }
}
