/**
 * The published methods, CLOSS and GPC, which cut a cluster at a border in the proximity graph of
 * its centre (Kazimianec and Mazeika, "Clustering of Short Strings in Large Databases").
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.borders;

import org.jspecify.annotations.NullMarked;
