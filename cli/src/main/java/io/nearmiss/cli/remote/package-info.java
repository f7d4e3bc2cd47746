/** Reaches search servers over HTTP, and reads a field's terms from OpenSearch or Elasticsearch. */
@NullMarked
package io.nearmiss.cli.remote;

import org.jspecify.annotations.NullMarked;
