package io.nearmiss.dindex.text.internal.scoring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.DocIdSetBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The documents of all terms that begin with some prefixes. They are read on first use, since a
 * search that has its best hits already may never ask.
 */
final class CompletionDocs extends DocIdSetIterator {
  /** So many of the commonest terms may keep an enum. The others are read into one set. */
  static final int MOST_OPEN = 16;

  private static final int ALWAYS_MERGED = 512;

  /** Setting so many bits takes as long as one step of an enum among others. */
  private static final int BITS_PER_STEP = 8;

  private final SegmentField field;
  private final List<BytesRef> prefixes;
  private final long mostMerged;
  private @Nullable DocIdSetIterator docs;
  private int doc = -1;

  /**
   * Reads nothing yet.
   *
   * @param candidates a guess at how many documents will be asked about
   */
  CompletionDocs(SegmentField field, List<BytesRef> prefixes, long candidates) {
    this.field = field;
    this.prefixes = prefixes;
    mostMerged = Math.max(ALWAYS_MERGED, BITS_PER_STEP * candidates);
  }

  DocIdSetIterator read() throws IOException {
    DocIdSetBuilder merged = new DocIdSetBuilder(field.maxDoc);
    List<DocIdSetIterator> open = new ArrayList<>();
    for (BytesRef prefix : prefixes) {
      field.forEachCompletion(
          prefix,
          term -> {
            if (term.docFreq() > mostMerged && open.size() < MOST_OPEN) {
              open.add(term.postings(null, PostingsEnum.NONE));
            } else {
              merged.add(field.borrowPostings(PostingsEnum.NONE));
            }
          });
    }
    open.add(Objects.requireNonNullElse(merged.build().iterator(), DocIdSetIterator.empty()));
    docs = open.size() == 1 ? open.get(0) : new DocUnion(open);
    return docs;
  }

  @Override
  public int advance(int target) throws IOException {
    doc = (docs == null ? read() : docs).advance(target);
    return doc;
  }

  @Override
  public int nextDoc() throws IOException {
    doc = (docs == null ? read() : docs).nextDoc();
    return doc;
  }

  @Override
  public int docID() {
    return doc;
  }

  @Override
  public long cost() {
    return docs == null ? field.maxDoc : docs.cost();
  }
}
