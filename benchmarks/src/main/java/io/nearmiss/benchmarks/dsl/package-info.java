/** The plugins for OpenSearch and Elasticsearch beside those servers' own queries. */
@NullMarked
package io.nearmiss.benchmarks.dsl;

import org.jspecify.annotations.NullMarked;
