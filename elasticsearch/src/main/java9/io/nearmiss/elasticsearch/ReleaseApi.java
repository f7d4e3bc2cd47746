package io.nearmiss.elasticsearch;

import org.apache.lucene.index.MergePolicy;
import org.elasticsearch.index.codec.CodecProvider;
import org.elasticsearch.index.engine.EngineConfig;
import org.elasticsearch.index.mapper.MappedFieldType;

/** The calls that differ between releases, as Elasticsearch 9 has them. */
final class ReleaseApi {
  private ReleaseApi() {}

  static boolean isIndexed(MappedFieldType type) {
    return type.indexType().hasTerms();
  }

  static EngineConfig with(EngineConfig config, CodecProvider codecs, MergePolicy policy) {
    return EngineConfig.builder(config).codecProvider(codecs).mergePolicy(policy).build();
  }
}
