/** Searches of indexes that have no side-cars, and so depend on the cache. */
@NullMarked
package io.nearmiss.benchmarks.cache;

import org.jspecify.annotations.NullMarked;
