/**
 * Connects {@code io.nearmiss.closs.server.dsl} to OpenSearch. Most of this package is compiled
 * from {@code elasticsearch/src/shared}, with the renames in this module's pom. Here is only what
 * OpenSearch does differently.
 */
@NullMarked
package io.nearmiss.opensearch;

import org.jspecify.annotations.NullMarked;
