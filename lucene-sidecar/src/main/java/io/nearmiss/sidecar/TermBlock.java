package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A run of a segment's terms in dictionary order, small enough to be worked on in the heap.
 *
 * <p>Terms that are not UTF-8 are left out: they are not text, so no text is near them.
 */
public final class TermBlock {
  /** No block has more terms than this. */
  public static final int MAX_TERMS = 1 << 20;

  /** What {@link #onlyDoc} returns for a term that several documents have. */
  public static final int SEVERAL_DOCS = -1;

  private static final int MAX_BYTES = 48 << 20;

  /** A heap of this size or more gets full blocks; a smaller one, proportionally smaller blocks. */
  private static final double HEAP_FOR_FULL_BLOCKS = 1 << 30;

  private final TermsEnum source;
  private final int maxTerms;
  private final int maxBytes;
  private @Nullable PostingsEnum postings;
  private boolean exhausted;

  private byte[] bytes = BytesRef.EMPTY_BYTES;
  private int[] starts = new int[1];
  private int[] docs = new int[0];
  private int size;

  /**
   * An empty block before the first of some terms.
   *
   * @lucene.internal
   */
  public TermBlock(TermsEnum source, int maxTerms) {
    double share = Math.min(1, Runtime.getRuntime().maxMemory() / HEAP_FOR_FULL_BLOCKS);
    this.source = source;
    this.maxTerms = Math.min(maxTerms, (int) (MAX_TERMS * share));
    this.maxBytes = (int) (MAX_BYTES * share);
  }

  /**
   * Replaces the contents with the source's next terms, and says whether there were any.
   *
   * @lucene.internal
   */
  public boolean advance(Deadline deadline) throws IOException {
    size = 0;
    for (int seen = 0; !exhausted && size < maxTerms && starts[size] < maxBytes; seen++) {
      if (seen % 4096 == 0) {
        deadline.check();
      }
      BytesRef term = source.next();
      if (term == null) {
        exhausted = true;
      } else if (Utf8.isValid(term)) {
        append(term);
      }
    }
    return size > 0;
  }

  private void append(BytesRef term) throws IOException {
    int start = starts[size];
    bytes = ArrayUtil.grow(bytes, start + term.length);
    System.arraycopy(term.bytes, term.offset, bytes, start, term.length);
    int docFreq = source.docFreq();
    docs = ArrayUtil.grow(docs, size + 1);
    if (docFreq == 1) {
      postings = source.postings(postings, PostingsEnum.NONE);
      docs[size] = ~postings.nextDoc();
    } else {
      docs[size] = docFreq;
    }
    starts = ArrayUtil.grow(starts, size + 2);
    starts[++size] = start + term.length;
  }

  /** The number of terms, at least 1. */
  public int size() {
    return size;
  }

  /** The length of all terms together, in bytes. */
  public int totalBytes() {
    return starts[size];
  }

  /** Points {@code view} at a term's bytes, which must not be changed, and returns it. */
  public BytesRef term(int index, BytesRef view) {
    view.bytes = bytes;
    view.offset = starts[index];
    view.length = starts[index + 1] - starts[index];
    return view;
  }

  /** The number of documents that have a term, deleted ones included. */
  public int docFreq(int index) {
    return docs[index] < 0 ? 1 : docs[index];
  }

  /** The one document that has a term, or {@link #SEVERAL_DOCS}. */
  public int onlyDoc(int index) {
    return docs[index] < 0 ? ~docs[index] : SEVERAL_DOCS;
  }
}
