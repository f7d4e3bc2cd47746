/**
 * nearmiss in the query language that OpenSearch and Elasticsearch share, with no class of either
 * in it. Their plugins only connect it to the server.
 *
 * <ol>
 *   <li>A plugin parses a query into a {@link io.nearmiss.closs.server.dsl.QueryClause}.
 *   <li>If its hits depend on other documents, the node that took the request has a {@link
 *       io.nearmiss.closs.server.dsl.Coordinator} ask the shards first. Each question travels in a
 *       search of its own, so the server applies the user's rights, alias filters, routing and
 *       point in time to it, as to any other.
 *   <li>A {@link io.nearmiss.closs.server.dsl.Respondent} answers on each shard, and the merged
 *       answers, the <i>findings</i>, go to the shards with the clause.
 *   <li>There a {@link io.nearmiss.closs.server.dsl.ShardView} makes the Lucene query, held to the
 *       {@link io.nearmiss.closs.server.dsl.ShardLimits}.
 * </ol>
 *
 * <p>Whatever travels is an {@code Object} made of lists, maps, strings, numbers and {@code
 * BytesRef}, which both servers can write and read.
 *
 * <p>This package is experimental, and may change in any release.
 */
@NullMarked
package io.nearmiss.closs.server.dsl;

import org.jspecify.annotations.NullMarked;
