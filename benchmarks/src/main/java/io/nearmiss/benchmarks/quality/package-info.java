/** How right and how fast clustering is, beside what users have today. */
@NullMarked
package io.nearmiss.benchmarks.quality;

import org.jspecify.annotations.NullMarked;
