/**
 * How alike two rows are, for {@code io.nearmiss.closs.match}. A row is one value or one record.
 *
 * <p>{@link io.nearmiss.closs.internal.likeness.Profile} cuts a row into features: its words and
 * their 3-grams. {@link io.nearmiss.closs.internal.likeness.Rarity} weighs them, {@link
 * io.nearmiss.closs.internal.likeness.Likeness} scores a pair of rows, and {@link
 * io.nearmiss.closs.internal.likeness.Confidences} turns rival scores into probabilities. Nothing
 * here reads an index.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.likeness;

import org.jspecify.annotations.NullMarked;
