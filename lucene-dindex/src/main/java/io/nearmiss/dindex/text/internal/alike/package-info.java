/**
 * Finds a typed word's look-alikes: the words of an index that differ from it only by accents and
 * marks.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.dindex.text.internal.alike;

import org.jspecify.annotations.NullMarked;
