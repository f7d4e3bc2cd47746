/**
 * Computes edit distances between strings of symbols, giving up on those that pass a limit. Nothing
 * here knows of an index. {@link io.nearmiss.dindex.internal.kernel.Verifier} picks the algorithm.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.dindex.internal.kernel;

import org.jspecify.annotations.NullMarked;
