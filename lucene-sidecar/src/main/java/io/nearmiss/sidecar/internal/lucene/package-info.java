/**
 * What Lucene lacks or does differently from one version to the next.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.sidecar.internal.lucene;

import org.jspecify.annotations.NullMarked;
