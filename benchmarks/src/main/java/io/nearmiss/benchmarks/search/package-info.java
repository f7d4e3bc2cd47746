/** The speed and size of the D-index: against rivals, against its paper, and under JMH. */
@NullMarked
package io.nearmiss.benchmarks.search;

import org.jspecify.annotations.NullMarked;
