/**
 * Writes and opens a block of the D-index, with a class for each stored structure. Start at {@link
 * io.nearmiss.dindex.internal.format.BlockWriter} and {@link
 * io.nearmiss.dindex.internal.format.Block}.
 *
 * <p>Most constants here decide the stored bytes, or how they are read. Changing one takes a new
 * version of the format, which {@code StructureFixtureTest} enforces.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.dindex.internal.format;

import org.jspecify.annotations.NullMarked;
