/**
 * nearmiss in Solr: a {@linkplain io.nearmiss.solr.NearMissQParserPlugin query parser}, a
 * {@linkplain io.nearmiss.solr.NearMissHandler handler} for the terms of a whole collection, and
 * {@linkplain io.nearmiss.solr.ClustersHandler published clusters}.
 *
 * <p>Options, caps and the merging of shards' answers are in {@link io.nearmiss.closs.server}. The
 * classes here check fields against the schema, carry messages between cores and write responses.
 * They are compiled against Solr 9 and call only what Solr 10 has too.
 */
@NullMarked
package io.nearmiss.solr;

import org.jspecify.annotations.NullMarked;
