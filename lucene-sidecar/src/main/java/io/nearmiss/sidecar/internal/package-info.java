/**
 * What nearmiss's other libraries need of Lucene and of a segment, and applications do not.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.sidecar.internal;

import org.jspecify.annotations.NullMarked;
