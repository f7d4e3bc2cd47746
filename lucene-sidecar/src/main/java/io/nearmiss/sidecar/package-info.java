/**
 * Keeps extra data about a field's distinct terms beside each segment's stock postings.
 *
 * <p>A {@link io.nearmiss.sidecar.Section} says what the data is, {@link
 * io.nearmiss.sidecar.SidecarCodec} writes it at flush and merge, and a segment that has none gets
 * it in the {@link io.nearmiss.sidecar.SidecarCache}. {@link io.nearmiss.sidecar.WholeValues} makes
 * stored values searchable as terms.
 *
 * <p>Segments that exist already get side-cars, or lose them, through an {@link
 * io.nearmiss.sidecar.IndexCopy} of an {@link io.nearmiss.sidecar.ExistingIndex}.
 */
@NullMarked
package io.nearmiss.sidecar;

import org.jspecify.annotations.NullMarked;
