/**
 * The default method, which turns verdicts on single words into proposals about whole values, after
 * merging the values that differ only in case or spacing.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.guarded;

import org.jspecify.annotations.NullMarked;
