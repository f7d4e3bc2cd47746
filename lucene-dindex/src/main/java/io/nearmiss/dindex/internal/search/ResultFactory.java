package io.nearmiss.dindex.internal.search;

/**
 * Makes the caller's own object for a term that was found.
 *
 * @param <T> the type of a result
 * @lucene.internal
 */
public interface ResultFactory<T> {
  T create(String term, int distance, long count);
}
