package io.nearmiss.opensearch;

import io.nearmiss.closs.server.dsl.SidecarSetting;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.logging.log4j.LogManager;
import org.apache.lucene.codecs.Codec;
import org.opensearch.common.settings.Setting;
import org.opensearch.common.settings.Setting.Property;
import org.opensearch.index.IndexSettings;
import org.opensearch.index.codec.CodecService;
import org.opensearch.index.engine.EngineConfig;
import org.opensearch.index.engine.EngineFactory;
import org.opensearch.index.engine.InternalEngineFactory;
import org.opensearch.index.engine.NRTReplicationEngineFactory;

/**
 * Gives an index with a {@link SidecarSetting} the server's own engine, with the codec and the
 * merge policy wrapped. The hooks for codecs would not do: k-NN takes one, and none has a policy.
 */
final class SidecarEngines {
  static final Setting<List<String>> FIELDS =
      Setting.listSetting(SidecarSetting.NAME, List.of(), Function.identity(), Property.IndexScope);

  /**
   * An index takes one engine, and the replication plugin gives its own to those that have this.
   */
  private static final String FOLLOWED = "index.plugins.replication.follower.leader_index";

  private SidecarEngines() {}

  static Optional<EngineFactory> of(IndexSettings index) {
    if (!FIELDS.exists(index.getSettings())
        || index.isRemoteSnapshot()
        || index.getIndexMetadata().useIngestionSource()
        || index.getSettings().hasValue(FOLLOWED)) {
      return Optional.empty();
    }
    SidecarSetting sidecars = new SidecarSetting(FIELDS.get(index.getSettings()));
    EngineFactory own =
        index.isSegRepEnabledOrRemoteNode() || index.isAssignedOnRemoteNode()
            ? new NRTReplicationEngineFactory()
            : new InternalEngineFactory();
    return Optional.of(config -> own.newReadWriteEngine(with(sidecars, config)));
  }

  private static EngineConfig with(SidecarSetting sidecars, EngineConfig config) {
    Codec codec = sidecars.codec(config.getCodec());
    CodecService codecs =
        new CodecService(
            null,
            config.getIndexSettings(),
            LogManager.getLogger(SidecarEngines.class),
            List.of()) {
          @Override
          public Codec codec(String name) {
            return codec;
          }
        };
    return config.toBuilder()
        .codecService(codecs)
        .mergePolicy(sidecars.mergePolicy(config.getMergePolicy()))
        .build();
  }
}
