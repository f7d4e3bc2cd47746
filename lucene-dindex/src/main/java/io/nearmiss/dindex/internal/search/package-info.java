/**
 * Searches one open block, in three steps: plan a way for each length, collect the terms that it
 * does not rule out (the <em>candidates</em>), and verify those. Start at {@link
 * io.nearmiss.dindex.internal.search.BlockSearcher}.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.dindex.internal.search;

import org.jspecify.annotations.NullMarked;
