package io.nearmiss.dindex.text.internal.scoring;

import java.io.IOException;
import org.apache.lucene.search.DocIdSetIterator;

/** Steps through a segment's documents that may match a clause, and judges each. */
abstract class Cursor extends DocIdSetIterator {
  int doc = -1;

  /** The fewest typos with which the current document matches, once it has been judged. */
  int typos;

  /** Its relevance at that number of typos. */
  float relevance;

  /** Whether the current document matches. Called at most once for each. */
  abstract boolean judge() throws IOException;

  /** No document matches with fewer typos. */
  abstract int leastTypos();

  /** No document has a higher relevance. */
  abstract double mostRelevance();

  /** Allows the cursor to pass over what has more typos. */
  abstract void limitTypos(int most);

  /** The first document from a target on, which may be the current one. */
  final int reach(int target) throws IOException {
    return doc >= target ? doc : advance(target);
  }

  @Override
  public int docID() {
    return doc;
  }

  @Override
  public int nextDoc() throws IOException {
    return advance(doc + 1);
  }
}
