package io.nearmiss.elasticsearch;

import java.util.Collection;
import java.util.List;

/** The plugin as Elasticsearch starts it. */
public final class NearMissPlugin extends ReleasePlugin {
  /** For the server. */
  public NearMissPlugin() {}

  @Override
  public Collection<?> createComponents(PluginServices services) {
    start(
        new NodeServices(
            services.client(),
            services.clusterService(),
            services.threadPool(),
            services.indexNameExpressionResolver()),
        services.nodeEnvironment());
    return List.of();
  }
}
