package io.nearmiss.elasticsearch;

import org.apache.lucene.index.MergePolicy;
import org.elasticsearch.index.codec.CodecProvider;
import org.elasticsearch.index.engine.EngineConfig;
import org.elasticsearch.index.mapper.MappedFieldType;

/** The calls that differ between releases, as Elasticsearch 8 has them. */
final class ReleaseApi {
  private ReleaseApi() {}

  static boolean isIndexed(MappedFieldType type) {
    return type.isIndexed();
  }

  static EngineConfig with(EngineConfig config, CodecProvider codecs, MergePolicy policy) {
    return new EngineConfig(
        config.getShardId(),
        config.getThreadPool(),
        config.getThreadPoolMergeExecutorService(),
        config.getIndexSettings(),
        config.getWarmer(),
        config.getStore(),
        policy,
        config.getAnalyzer(),
        config.getSimilarity(),
        codecs,
        config.getEventListener(),
        config.getQueryCache(),
        config.getQueryCachingPolicy(),
        config.getTranslogConfig(),
        config.getFlushMergesAfter(),
        config.getExternalRefreshListener(),
        config.getInternalRefreshListener(),
        config.getIndexSort(),
        config.getCircuitBreakerService(),
        config.getGlobalCheckpointSupplier(),
        config.retentionLeasesSupplier(),
        config.getPrimaryTermSupplier(),
        config.getSnapshotCommitSupplier(),
        config.getLeafSorter(),
        config.getRelativeTimeInNanosSupplier(),
        config.getIndexCommitListener(),
        config.isPromotableToPrimary(),
        config.getMapperService());
  }
}
