/**
 * Finds out which values are misspellings of which, without a dictionary.
 *
 * <p>A {@link io.nearmiss.closs.Clusterer} turns a {@link io.nearmiss.closs.Vocabulary} into a
 * {@link io.nearmiss.closs.Clustering}: each method proposes links between values, and the user's
 * {@link io.nearmiss.closs.Decisions} settle which of them become {@link
 * io.nearmiss.closs.Clusters}.
 */
@NullMarked
package io.nearmiss.closs;

import org.jspecify.annotations.NullMarked;
