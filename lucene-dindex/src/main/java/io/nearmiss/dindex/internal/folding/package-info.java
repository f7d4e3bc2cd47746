/**
 * The steps of folding a text: one class for each kind of difference that can be ignored. They rest
 * on the JDK's Unicode data and on Lucene's normalisers. Indexes store their results, so a change
 * to one is a change of format.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.dindex.internal.folding;

import org.jspecify.annotations.NullMarked;
