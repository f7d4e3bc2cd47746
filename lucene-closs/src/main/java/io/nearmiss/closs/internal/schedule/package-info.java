/**
 * Runs stages of work, either at once on several threads, or a little at a time between the
 * deadlines of queries.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.schedule;

import org.jspecify.annotations.NullMarked;
