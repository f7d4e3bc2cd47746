package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.IndexMapping;
import io.nearmiss.closs.server.dsl.MappedField;
import java.util.Collection;
import java.util.Set;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.elasticsearch.common.lucene.Lucene;
import org.elasticsearch.index.mapper.MappedFieldType;
import org.jspecify.annotations.Nullable;

/** An index's mapping, as the context of a query or an aggregation gives it. */
record ContextMapping(
    Function<String, @Nullable MappedFieldType> types, Function<String, Set<String>> patterns)
    implements IndexMapping {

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
