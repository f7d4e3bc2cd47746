/**
 * Finds the merges that are likely but not sure: values that are equal without punctuation and
 * accents, and values that are much alike by the score that matches two lists.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.suggestions;

import org.jspecify.annotations.NullMarked;
