/**
 * nearmiss in Solr: a {@linkplain io.nearmiss.solr.NearMissQParserPlugin query parser}, a
 * {@linkplain io.nearmiss.solr.NearMissHandler handler} for the terms of a whole collection, and
 * {@linkplain io.nearmiss.solr.ClustersHandler published clusters}.
 *
 * <p>These classes read parameters, ask shards and add up their answers. A wrong parameter is an
 * {@link java.lang.IllegalArgumentException} until an entry point turns it into a 400. They are
 * compiled against Solr 9 and call only what Solr 10 has too.
 */
@NullMarked
package io.nearmiss.solr;

import org.jspecify.annotations.NullMarked;
