/** The Solr plugin beside Solr's own fuzzy query, through HTTP. */
@NullMarked
package io.nearmiss.benchmarks.solr;

import org.jspecify.annotations.NullMarked;
