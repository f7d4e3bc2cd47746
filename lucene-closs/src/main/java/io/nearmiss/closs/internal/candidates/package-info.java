/**
 * Finds the rows of an index that share the most rare features with a query, for {@code
 * io.nearmiss.closs.match}, and counts how many documents have a feature.
 *
 * <p>{@link io.nearmiss.closs.internal.candidates.GramQuery} defines which rows are candidates. A
 * segment's {@link io.nearmiss.closs.internal.candidates.RowSource} has its distinct rows, usually
 * in {@link io.nearmiss.closs.internal.candidates.RowPart}s that lead from features to rows. {@code
 * LeadSearch} reads those, and {@link io.nearmiss.closs.internal.candidates.RowSearch} puts the
 * segments together.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.candidates;

import org.jspecify.annotations.NullMarked;
