package io.nearmiss.closs.server;

import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/**
 * One shard as a request may see it. The server chooses all of this, and a {@link ShardQuestion}
 * none, so a forged question cannot reach other fields or documents.
 *
 * @param fields the fields of the search, under their names in the reader
 * @param weights a numeric doc-values field of the reader whose sums stand in for counts
 * @param filter what a document must match for its terms to be found
 */
public record LocalShard(
    IndexReader reader,
    List<String> fields,
    @Nullable String weights,
    @Nullable Query filter,
    QueryTimeout timeout,
    TextWordsQuestion.Parser textQueries) {
  /** Copies the list of fields, which must not be empty. */
  public LocalShard {
    fields = List.copyOf(fields);
    Objects.checkIndex(0, fields.size());
  }

  /** Whether any document here has the first field. */
  public boolean hasField() throws IOException {
    return SegmentTerms.exists(reader, fields.get(0));
  }

  int documents() throws IOException {
    return filter == null ? reader.numDocs() : new IndexSearcher(reader).count(filter);
  }

  TermSearcher terms() throws IOException {
    return termsOf(fields.get(0));
  }

  TermSearcher termsOf(String field) throws IOException {
    TermSearcher terms = new TermSearcher(reader, field).withTimeout(timeout);
    terms = weights == null ? terms : terms.withWeights(weights);
    return filter == null ? terms : terms.withFilter(filter);
  }
}
