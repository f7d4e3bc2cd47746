package io.nearmiss.closs.internal.candidates;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Rows of several cells: each document's terms in some fields. Several terms of one field make one
 * cell, in byte order and with spaces between them. A row that is too long is left out.
 *
 * <p>Postings lead only from terms to documents, so they are turned round for a window of documents
 * at a time, which bounds the heap.
 *
 * @lucene.internal
 */
public record RecordRows(LeafReader reader, List<String> fields) implements RowSource {
  /** Roughly the heap that a pass takes. */
  static final int WORKING_BYTES = 16 << 20;

  private static final int WINDOW_DOCS = 1 << 16;
  private static final int WINDOW_BYTES = 8 << 20;

  /** Is shown documents. */
  public interface DocumentVisitor {
    /** The row is null if it is empty or too long. */
    void visit(@Nullable BytesRef row, int doc) throws IOException;
  }

  @Override
  public void forEach(RowVisitor visitor, Deadline deadline) throws IOException {
    forEachDocument(
        (row, doc) -> {
          if (row != null) {
            visitor.visit(row, DocIdSetIterator.range(doc, doc + 1)::nextDoc);
          }
        },
        deadline);
  }

  @Override
  public void forEach(Collection<BytesRef> wanted, RowVisitor visitor, Deadline deadline)
      throws IOException {
    Set<BytesRef> set = Set.copyOf(wanted);
    forEach(
        (row, docs) -> {
          if (set.contains(row)) {
            visitor.visit(row, docs);
          }
        },
        deadline);
  }

  /** Shows every document in order, deleted ones included. */
  public void forEachDocument(DocumentVisitor visitor, Deadline deadline) throws IOException {
    Pacer pacer = new Pacer(deadline);
    for (int first = 0; first < reader.maxDoc(); ) {
      Window window = new Window(first, Math.min(WINDOW_DOCS, reader.maxDoc() - first));
      for (int cell = 0; cell < fields.size(); cell++) {
        if (cell > 0) {
          window.endCell();
        }
        Terms terms = SegmentTerms.termsOf(reader, fields.get(cell), deadline);
        if (terms != null) {
          window.addCell(terms.iterator(), pacer);
        }
      }
      for (BytesRefBuilder row : window.rows) {
        pacer.spend(row.length());
        boolean fits = row.length() >= fields.size() && row.length() <= RowBytes.MAX_LENGTH;
        visitor.visit(fits ? row.get() : null, first++);
      }
    }
  }

  /** The rows of a run of documents, which is halved whenever they take too many bytes. */
  private static final class Window {
    private final int first;
    private BytesRefBuilder[] rows;
    private long bytes;

    Window(int first, int size) {
      this.first = first;
      rows = new BytesRefBuilder[size];
      Arrays.setAll(rows, doc -> new BytesRefBuilder());
    }

    void endCell() {
      for (BytesRefBuilder row : rows) {
        row.append(RowBytes.BETWEEN_CELLS);
      }
    }

    void addCell(TermsEnum dictionary, Pacer pacer) throws IOException {
      PostingsEnum docs = null;
      for (BytesRef term = dictionary.next(); term != null; term = dictionary.next()) {
        pacer.spend(0);
        if (term.length > 0 && Utf8.isValid(term)) {
          docs = dictionary.postings(docs, PostingsEnum.NONE);
          for (int doc = docs.advance(first); doc - first < rows.length; doc = docs.nextDoc()) {
            pacer.spend(0);
            append(rows[doc - first], term);
          }
        }
      }
    }

    private void append(BytesRefBuilder row, BytesRef term) {
      if (row.length() > RowBytes.MAX_LENGTH) {
        return;
      }
      if (row.length() > 0 && row.byteAt(row.length() - 1) != RowBytes.BETWEEN_CELLS) {
        row.append((byte) ' ');
      }
      row.append(term);
      bytes += term.length + 1;
      if (bytes > WINDOW_BYTES) {
        rows = Arrays.copyOf(rows, (rows.length + 1) / 2);
        bytes = Arrays.stream(rows).mapToLong(BytesRefBuilder::length).sum();
      }
    }
  }
}
