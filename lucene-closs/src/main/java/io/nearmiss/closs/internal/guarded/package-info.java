/**
 * The default method, which merges the values that differ only in case, spacing or mere
 * punctuation, and turns the verdicts on words and on whole values into proposals.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.guarded;

import org.jspecify.annotations.NullMarked;
