/**
 * Keeps extra data about a field's distinct terms beside each segment's stock postings.
 *
 * <p>A {@link io.nearmiss.sidecar.Section} says what the data is, {@link
 * io.nearmiss.sidecar.SidecarCodec} writes it at flush and merge, and {@link
 * io.nearmiss.sidecar.SegmentTerms} finds it again, or builds it in memory for a segment that has
 * none. A field that is not indexed is given its whole stored values as terms.
 *
 * <p>Segments that exist already get side-cars, or lose them, through an {@link
 * io.nearmiss.sidecar.IndexCopy} of an {@link io.nearmiss.sidecar.ExistingIndex}.
 */
@NullMarked
package io.nearmiss.sidecar;

import org.jspecify.annotations.NullMarked;
