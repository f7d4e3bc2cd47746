/**
 * Writes and reads a side-car's files, and builds the same bytes in memory.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.sidecar.internal.format;

import org.jspecify.annotations.NullMarked;
