/**
 * Finds the merges that are likely but not sure: values that are equal without punctuation, that
 * share most of their grams, or that leave out words.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.suggestions;

import org.jspecify.annotations.NullMarked;
