/**
 * Queries for a user's text, with typos allowed. Start at {@link
 * io.nearmiss.dindex.text.TextQueryBuilder}.
 *
 * <p>The work is done in two internal packages: {@code reading} analyses the text and looks up its
 * spellings when the query is rewritten, and {@code scoring} finds and scores the documents.
 */
@NullMarked
package io.nearmiss.dindex.text;

import org.jspecify.annotations.NullMarked;
