/**
 * The parts of an index copy: the fields that it adds, and the formats that it keeps.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.sidecar.internal.copy;

import org.jspecify.annotations.NullMarked;
