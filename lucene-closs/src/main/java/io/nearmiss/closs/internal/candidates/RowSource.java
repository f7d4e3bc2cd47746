package io.nearmiss.closs.internal.candidates;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.Collection;
import org.apache.lucene.util.BytesRef;

/**
 * The rows of one segment or list, each with its documents, deleted ones included. Thread-safe.
 *
 * @lucene.internal
 */
public interface RowSource {
  /** A row's documents in rising order. */
  interface RowDocs {
    /** The next document, or {@code NO_MORE_DOCS}. */
    int nextDoc() throws IOException;
  }

  /** Is shown rows. */
  interface RowVisitor {
    /** Neither argument is valid after the call. */
    void visit(BytesRef row, RowDocs docs) throws IOException;
  }

  /** Shows every row, in no set order. One row's documents may come in several calls. */
  void forEach(RowVisitor visitor, Deadline deadline) throws IOException;

  /** The same for those of the wanted rows that are there. */
  void forEach(Collection<BytesRef> wanted, RowVisitor visitor, Deadline deadline)
      throws IOException;

  /** Looks into a failed search of the rows' parts, and throws if a damaged file is to blame. */
  default void diagnose(Throwable failure) throws IOException {}
}
