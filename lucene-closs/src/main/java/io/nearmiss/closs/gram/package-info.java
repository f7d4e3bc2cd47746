/**
 * Bags of q-grams, and the terms whose bags overlap.
 *
 * <p>{@link io.nearmiss.closs.gram.QGramFilter} cuts tokens into grams. {@link
 * io.nearmiss.closs.gram.BagSection} stores the bags of a segment's terms, where {@link
 * io.nearmiss.closs.gram.BagSearcher} and {@link io.nearmiss.closs.gram.OverlapQuery} read them.
 */
@NullMarked
package io.nearmiss.closs.gram;

import org.jspecify.annotations.NullMarked;
