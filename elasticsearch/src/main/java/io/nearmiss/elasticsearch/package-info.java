/**
 * Connects {@code io.nearmiss.closs.server.dsl} to Elasticsearch. That package has the logic, and
 * its description follows a request; here is only what must name the server's classes.
 */
@NullMarked
package io.nearmiss.elasticsearch;

import org.jspecify.annotations.NullMarked;
