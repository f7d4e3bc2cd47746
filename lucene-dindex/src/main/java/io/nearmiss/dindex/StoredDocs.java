package io.nearmiss.dindex;

import io.nearmiss.sidecar.TermBlock;

/** An int that holds a term's document count, or the document itself when there is only one. */
final class StoredDocs {
  /** Only the postings can tell. */
  static final int UNKNOWN = 0;

  private StoredDocs() {}

  static int of(TermBlock terms, int index) {
    int only = terms.onlyDoc(index);
    return only == TermBlock.SEVERAL_DOCS ? terms.docFreq(index) : ~only;
  }

  static boolean isOneDoc(int docs) {
    return docs < 0;
  }

  static int doc(int docs) {
    return ~docs;
  }

  static int count(int docs) {
    return Math.max(1, docs);
  }
}
