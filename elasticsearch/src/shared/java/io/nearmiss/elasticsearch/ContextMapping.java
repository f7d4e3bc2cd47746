package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.IndexMapping;
import io.nearmiss.closs.server.dsl.MappedField;
import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.ShardSearcher;
import io.nearmiss.closs.server.dsl.ShardView;
import java.io.IOException;
import java.util.Collection;
import java.util.Set;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.FilterDirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.elasticsearch.common.lucene.Lucene;
import org.elasticsearch.index.mapper.MappedFieldType;
import org.jspecify.annotations.Nullable;

/** An index's mapping, as the context of a query or an aggregation gives it. */
record ContextMapping(
    Function<String, @Nullable MappedFieldType> types, Function<String, Set<String>> patterns)
    implements IndexMapping {
  /** The class is not public. It hides nothing, and the wrappers of security lie below it. */
  private static final String TIME_OUT_WRAPPER =
      "org.elasticsearch.search.internal.ExitableDirectoryReader";

  ShardView viewOf(@Nullable IndexSearcher searcher, boolean mayShowHidden, NodeLimits limits)
      throws IOException {
    ShardSearcher shard =
        searcher == null ? null : new ShardSearcher(searcher, untimed(searcher.getIndexReader()));
    return new ShardView(this, shard, mayShowHidden, limits.of(searcher));
  }

  private static IndexReader untimed(IndexReader reader) throws IOException {
    return reader.getClass().getName().equals(TIME_OUT_WRAPPER)
        ? ServerApi.untracked(((FilterDirectoryReader) reader).getDelegate())
        : reader;
  }

  @Override
  public @Nullable MappedField field(String name) {
    MappedFieldType type = types.apply(name);
    if (type == null) {
      return null;
    }
    Analyzer analyzer = ServerApi.searchAnalyzerOf(type);
    return new MappedField(
        type.name(),
        type.typeName(),
        ServerApi.isIndexed(type),
        analyzer == null ? Lucene.KEYWORD_ANALYZER : analyzer);
  }

  @Override
  public Collection<String> namesLike(String pattern) {
    return patterns.apply(pattern);
  }
}
