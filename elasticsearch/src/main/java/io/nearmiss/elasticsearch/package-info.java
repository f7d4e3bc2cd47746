/**
 * Connects {@code io.nearmiss.closs.server.dsl} to Elasticsearch. That package has the logic, and
 * its description follows a request; here is only what must name the server's classes.
 *
 * <p>The sources in {@code src/shared} are also compiled for OpenSearch, under its names. So they
 * use only what both servers have, and reach the rest through the classes in {@code src/main}.
 */
@NullMarked
package io.nearmiss.elasticsearch;

import org.jspecify.annotations.NullMarked;
