/** What all benchmarks share: the data sets, throw-away indexes, and timing side by side. */
@NullMarked
package io.nearmiss.benchmarks;

import org.jspecify.annotations.NullMarked;
