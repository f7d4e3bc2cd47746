package io.nearmiss.closs.internal.candidates;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.BytesRefComparator;
import org.apache.lucene.util.BytesRefHash;
import org.apache.lucene.util.StringSorter;

/** Rows that no terms dictionary has, on the heap. Thread-safe once the last is added. */
final class RowTable implements RowSource {
  /** Roughly what a row's hash and a document's links take, with room for their arrays to grow. */
  private static final int BYTES_PER_ROW = 24;

  private static final int BYTES_PER_DOC = 10;

  private final BytesRefHash rows = new BytesRefHash();

  // Each row's documents are a chain of links, in the order in which they came.
  private int[] firstLink = new int[0];
  private int[] lastLink = new int[0];
  private int[] nextLink = new int[0];
  private int[] docOfLink = new int[0];
  private int links;

  private long bytes;

  /** Roughly the heap that the table takes. */
  long bytes() {
    return bytes;
  }

  /** Makes the parts by which the rows are searched, on the heap. */
  List<RowPart> parts(RowShape shape, Deadline deadline) throws IOException {
    return RowPartWriter.onHeap(sorted(), shape, deadline);
  }

  void add(BytesRef bytesOfRow, RowDocs docs) throws IOException {
    int row = rows.add(bytesOfRow);
    if (row >= 0) {
      bytes += BYTES_PER_ROW + bytesOfRow.length;
      firstLink = ArrayUtil.grow(firstLink, row + 1);
      lastLink = ArrayUtil.grow(lastLink, row + 1);
    } else {
      row = ~row;
    }
    for (int doc = docs.nextDoc(); doc != NO_MORE_DOCS; doc = docs.nextDoc()) {
      // Links count from 1, so that 0 ends a chain.
      int link = ++links;
      bytes += BYTES_PER_DOC;
      nextLink = ArrayUtil.grow(nextLink, link + 1);
      docOfLink = ArrayUtil.grow(docOfLink, link + 1);
      docOfLink[link] = doc;
      if (firstLink[row] == 0) {
        firstLink[row] = link;
      } else {
        nextLink[lastLink[row]] = link;
      }
      lastLink[row] = link;
    }
  }

  /** The rows in byte order, with their documents. */
  interface SortedTable extends RowPartWriter.SortedRows {
    RowDocs docs(int index);
  }

  SortedTable sorted() {
    // The hash's own sort would destroy its table, which finding a row needs.
    int[] order = new int[rows.size()];
    Arrays.setAll(order, row -> row);
    new StringSorter(BytesRefComparator.NATURAL) {
      @Override
      protected void get(BytesRefBuilder unused, BytesRef view, int index) {
        rows.get(order[index], view);
      }

      @Override
      protected void swap(int i, int j) {
        int held = order[i];
        order[i] = order[j];
        order[j] = held;
      }
    }.sort(0, order.length);
    int[] documents = new int[order.length];
    for (int row = 0; row < documents.length; row++) {
      documents[row] = documentsOf(row);
    }
    // In a loop of their own, these scattered reads overlap.
    int[] sortedDocuments = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      sortedDocuments[i] = documents[order[i]];
    }
    return new SortedTable() {
      @Override
      public RowDocs docs(int index) {
        return RowTable.this.docs(order[index]);
      }

      @Override
      public int size() {
        return order.length;
      }

      @Override
      public BytesRef row(int index) {
        return rows.get(order[index], new BytesRef());
      }

      @Override
      public int documents(int index) {
        return sortedDocuments[index];
      }
    };
  }

  private int documentsOf(int row) {
    int count = 0;
    for (int link = firstLink[row]; link != 0; link = nextLink[link]) {
      count++;
    }
    return count == 1 ? ~docOfLink[firstLink[row]] : count;
  }

  @Override
  public void forEach(RowVisitor visitor, Deadline deadline) throws IOException {
    Pacer pacer = new Pacer(deadline);
    BytesRef view = new BytesRef();
    for (int row = 0; row < rows.size(); row++) {
      pacer.spend(rows.get(row, view).length);
      visitor.visit(view, docs(row));
    }
  }

  @Override
  public void forEach(Collection<BytesRef> wanted, RowVisitor visitor, Deadline deadline)
      throws IOException {
    for (BytesRef bytesOfRow : wanted) {
      int row = rows.find(bytesOfRow);
      if (row >= 0) {
        visitor.visit(bytesOfRow, docs(row));
      }
    }
  }

  private RowDocs docs(int row) {
    return new RowDocs() {
      private int link = firstLink[row];

      @Override
      public int nextDoc() {
        if (link == 0) {
          return NO_MORE_DOCS;
        }
        int doc = docOfLink[link];
        link = nextLink[link];
        return doc;
      }
    };
  }
}
