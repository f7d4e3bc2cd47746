/** A Solr collection as a source of terms and a home for clusters, over HTTP. */
@NullMarked
package io.nearmiss.cli.solr;

import org.jspecify.annotations.NullMarked;
