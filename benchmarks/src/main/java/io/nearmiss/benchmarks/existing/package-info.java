/** What it costs to enrich an existing index, and what a small heap can bear. */
@NullMarked
package io.nearmiss.benchmarks.existing;

import org.jspecify.annotations.NullMarked;
