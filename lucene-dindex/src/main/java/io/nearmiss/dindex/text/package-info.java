/**
 * Queries for a user's text, with typos allowed. Start at {@link
 * io.nearmiss.dindex.text.TextQueryBuilder}.
 *
 * <p>The text is analysed into a {@code TokenGraph} for each field. Rewriting looks up each token's
 * spellings in the index and gives a {@code CoverQuery}, whose cursors find the cheapest way to
 * cover the text's words in each document.
 */
@NullMarked
package io.nearmiss.dindex.text;

import org.jspecify.annotations.NullMarked;
