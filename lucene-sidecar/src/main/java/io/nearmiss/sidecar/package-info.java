/**
 * Keeps extra data about a field's distinct terms beside each segment's stock postings.
 *
 * <p>A {@link io.nearmiss.sidecar.Section} says what the data is, {@link
 * io.nearmiss.sidecar.SidecarCodec} writes it at flush and merge, and {@link
 * io.nearmiss.sidecar.SegmentTerms} finds it again, or builds it in memory for a segment that has
 * none.
 */
@NullMarked
package io.nearmiss.sidecar;

import org.jspecify.annotations.NullMarked;
