package io.nearmiss.examples.search;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Indexes three cities with a D-index, and finds one of them three edits away. */
public final class QuickStart {
  private QuickStart() {}

  /** Prints the term found, and the number of documents that match. */
  public static void main(String[] args) throws IOException {
    var codec = new SidecarCodec().with("city", DIndexSection.FASTEST); // optional
    var config = new IndexWriterConfig().setCodec(codec);
    try (var writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
      for (String city : List.of("philadelphia", "pittsburgh", "phoenix")) {
        writer.addDocument(List.of(new StringField("city", city, Store.YES)));
      }
      try (var reader = DirectoryReader.open(writer)) {
        System.out.println(new TermSearcher(reader, "city").nearest("filadelfia", 1));
        Query query = DIndexQuery.within("city", "pitsberg", 3);
        System.out.println(new IndexSearcher(reader).count(query));
      }
    }
  }
}
