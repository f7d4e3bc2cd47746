/**
 * Brings a source's values to the clusterer, and its results to the user: as they were typed, as an
 * explanation on a terminal, and as the review page.
 */
@NullMarked
package io.nearmiss.cli.clusters;

import org.jspecify.annotations.NullMarked;
