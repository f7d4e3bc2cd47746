package io.nearmiss.dindex.internal.format;

import io.nearmiss.sidecar.TermBlock;

/**
 * An int that holds a term's document count or, as a negative number, its only document. Most terms
 * have one, and finding it then takes no seek in the terms dictionary.
 *
 * @lucene.internal
 */
public final class StoredDocs {
  /** Only the postings can tell. */
  public static final int UNKNOWN = 0;

  private StoredDocs() {}

  static int of(TermBlock terms, int index) {
    int only = terms.onlyDoc(index);
    return only == TermBlock.SEVERAL_DOCS ? terms.docFreq(index) : ~only;
  }

  public static boolean isOneDoc(int docs) {
    return docs < 0;
  }

  public static int doc(int docs) {
    return ~docs;
  }

  public static int count(int docs) {
    return Math.max(1, docs);
  }
}
