/** What query-time expansion finds in documents with real misspellings. */
@NullMarked
package io.nearmiss.benchmarks.retrieval;

import org.jspecify.annotations.NullMarked;
