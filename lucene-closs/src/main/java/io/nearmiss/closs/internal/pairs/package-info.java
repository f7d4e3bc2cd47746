/**
 * Finds, for every word of a vocabulary, the common words that are one or two edits away. A
 * <em>centre</em> is such a word: one that the other may be a typo of.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.pairs;

import org.jspecify.annotations.NullMarked;
