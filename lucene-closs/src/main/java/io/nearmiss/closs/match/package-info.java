/**
 * Finds the right row for a name, a title or a record, whose words may be misspelled, shortened,
 * missing or in another order.
 *
 * <p>{@link io.nearmiss.closs.match.MatchSearcher} gives the best rows of an index or a list, and
 * {@link io.nearmiss.closs.match.MatchQuery} their documents. {@link
 * io.nearmiss.closs.match.MatchShards} gets the same answer from an index that is spread over
 * several servers. {@link io.nearmiss.closs.match.MatchBatch} matches a whole table. {@link
 * io.nearmiss.closs.match.MatchSection} stores what they search.
 */
@NullMarked
package io.nearmiss.closs.match;

import org.jspecify.annotations.NullMarked;
