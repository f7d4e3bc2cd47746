/** How well and how fast names, titles and records are matched. */
@NullMarked
package io.nearmiss.benchmarks.match;

import org.jspecify.annotations.NullMarked;
