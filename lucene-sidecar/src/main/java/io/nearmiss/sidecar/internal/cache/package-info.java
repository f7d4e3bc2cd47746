/**
 * What is built for a segment without a side-car: where it is kept, who builds it, and when it is
 * evicted. Start at {@link io.nearmiss.sidecar.internal.cache.SegmentCache}.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.sidecar.internal.cache;

import org.jspecify.annotations.NullMarked;
