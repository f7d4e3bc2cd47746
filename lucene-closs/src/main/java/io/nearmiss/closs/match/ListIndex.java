package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.ReferenceRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A list of rows as one segment on the heap, for filters to run on. It is made when it is first
 * needed, and holds nothing that has to be closed.
 */
final class ListIndex implements IOSupplier<IndexReader> {
  private final ReferenceRows rows;
  private final List<String> fields;
  private final int size;
  private @Nullable IndexReader reader;

  ListIndex(ReferenceRows rows, List<String> fields, int size) {
    this.rows = rows;
    this.fields = fields;
    this.size = size;
  }

  @Override
  public synchronized IndexReader get() throws IOException {
    if (reader == null) {
      Directory directory = new ByteBuffersDirectory();
      // This policy keeps the documents in order.
      IndexWriterConfig config = new IndexWriterConfig().setMergePolicy(new LogDocMergePolicy());
      try (IndexWriter writer = new IndexWriter(directory, config)) {
        for (List<String> row : rows.list(size)) {
          writer.addDocument(document(row));
        }
        writer.forceMerge(1);
      }
      reader = DirectoryReader.open(directory);
    }
    return reader;
  }

  private List<Field> document(List<String> row) {
    List<Field> document = new ArrayList<>();
    for (int cell = 0; cell < row.size(); cell++) {
      if (!row.get(cell).isEmpty()) {
        document.add(new StringField(fields.get(cell), row.get(cell), Field.Store.NO));
      }
    }
    return document;
  }
}
