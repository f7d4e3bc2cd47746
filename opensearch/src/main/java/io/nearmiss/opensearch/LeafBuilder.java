package io.nearmiss.opensearch;

import java.io.IOException;
import org.opensearch.core.common.io.stream.StreamInput;
import org.opensearch.index.query.AbstractQueryBuilder;

/** What a query without children extends on OpenSearch. */
abstract class LeafBuilder<B extends LeafBuilder<B>> extends AbstractQueryBuilder<B> {
  LeafBuilder() {}

  LeafBuilder(StreamInput in) throws IOException {
    super(in);
  }
}
