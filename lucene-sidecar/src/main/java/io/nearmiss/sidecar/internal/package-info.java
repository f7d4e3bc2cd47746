/**
 * How nearmiss's other libraries reach a segment's terms, structures and documents, and reuse what
 * a search works in.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.sidecar.internal;

import org.jspecify.annotations.NullMarked;
