/**
 * What every search server needs in order to offer nearmiss, with no class of any server in it.
 *
 * <ul>
 *   <li><b>Options.</b> {@link io.nearmiss.closs.server.RequestOptions} holds what a user sent.
 *       {@link io.nearmiss.closs.server.NeighborSearch}, {@link
 *       io.nearmiss.closs.server.RecordSearch} and {@link io.nearmiss.closs.server.TextOptions}
 *       check it and make searches of it.
 *   <li><b>Limits.</b> {@link io.nearmiss.closs.server.RequestCaps} are the operator's settings,
 *       and a {@link io.nearmiss.closs.server.RequestBudget} holds one request to them.
 *   <li><b>Shards.</b> A {@link io.nearmiss.closs.server.ShardQuestion} travels as bytes, is
 *       answered by each shard, and merges the answers into what one index would have said. The
 *       server only carries the bytes: it implements {@link io.nearmiss.closs.server.Shards}.
 * </ul>
 *
 * <p>A request that is wrong or too costly gets an {@link java.lang.IllegalArgumentException} whose
 * message is meant for its sender.
 *
 * <p>This package is experimental, and may change in any release.
 */
@NullMarked
package io.nearmiss.closs.server;

import org.jspecify.annotations.NullMarked;
