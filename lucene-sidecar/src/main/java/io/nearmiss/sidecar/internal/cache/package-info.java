/**
 * What is built on the heap for a segment without a side-car, and the budgets that bound it.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.sidecar.internal.cache;

import org.jspecify.annotations.NullMarked;
