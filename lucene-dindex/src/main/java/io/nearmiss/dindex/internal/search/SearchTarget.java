package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;

/**
 * What a search of a block looks for. The structures count plain <em>edits</em>, while the caller's
 * <em>distance</em> may weigh them, or depend on the lengths. A target converts between the two.
 *
 * @lucene.internal
 */
public interface SearchTarget {
  /** In place of the distance of a term that does not match. */
  int NO_MATCH = -1;

  /** Puts the query into a block's alphabet. */
  void encode(Alphabet alphabet, EncodedQuery into);

  /** The query's length in symbols. */
  int length();

  /** Terms with fewer symbols are not wanted. */
  int minTermLength();

  /** Whether a term is as near as its nearest prefix. The radius is then fixed. */
  boolean isPrefix();

  /** Whether the radius is the same for terms of every length. */
  boolean hasFixedRadius();

  /** The largest distance at which a term of this length matches. */
  int radiusAt(int termLength);

  /** The most edits that a distance of {@code limit} can hold. */
  int editsWithin(int limit);

  /** False if every term within the edits matches, and at just that distance. */
  boolean needsConfirming();

  /** The distance of a term that was found {@code edits} away, or {@link #NO_MATCH}. */
  int confirm(String term, int termLength, int edits, int limit);
}
