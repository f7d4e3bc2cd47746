package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.SidecarSetting;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.lucene.codecs.Codec;
import org.elasticsearch.common.settings.Setting;
import org.elasticsearch.common.settings.Setting.Property;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.index.IndexSettings;
import org.elasticsearch.index.codec.CodecProvider;
import org.elasticsearch.index.engine.EngineConfig;
import org.elasticsearch.index.engine.EngineFactory;
import org.elasticsearch.index.engine.InternalEngine;

/**
 * Gives an index with a {@link SidecarSetting} the server's own engine, with the codec and the
 * merge policy wrapped.
 */
final class SidecarEngines {
  static final Setting<List<String>> FIELDS =
      Setting.listSetting(SidecarSetting.NAME, List.of(), Function.identity(), Property.IndexScope);

  /** An index takes one engine, and followers, frozen and source-only indices have their own. */
  private static final List<String> OTHER_ENGINES =
      List.of("index.xpack.ccr.following_index", "index.frozen", "index.source_only");

  private SidecarEngines() {}

  static Optional<EngineFactory> of(IndexSettings index) {
    Settings settings = index.getSettings();
    if (!FIELDS.exists(settings)
        || index.getIndexMetadata().isSearchableSnapshot()
        || OTHER_ENGINES.stream().anyMatch(flag -> settings.getAsBoolean(flag, false))) {
      return Optional.empty();
    }
    SidecarSetting sidecars = new SidecarSetting(FIELDS.get(settings));
    return Optional.of(config -> new InternalEngine(with(sidecars, config)));
  }

  private static EngineConfig with(SidecarSetting sidecars, EngineConfig config) {
    CodecProvider own = config.getCodecProvider();
    CodecProvider codecs =
        new CodecProvider() {
          @Override
          public Codec codec(String name) {
            return sidecars.codec(own.codec(name));
          }

          @Override
          public String[] availableCodecs() {
            return own.availableCodecs();
          }
        };
    return ReleaseApi.with(config, codecs, sidecars.mergePolicy(config.getMergePolicy()));
  }
}
