package io.nearmiss.elasticsearch;

import java.util.Collection;
import java.util.List;

/** The plugin as Elasticsearch starts it. */
public final class NearMissPlugin extends AbstractNearMissPlugin {
  /** For the server. */
  public NearMissPlugin() {}

  @Override
  public Collection<?> createComponents(PluginServices services) {
    start(
        new NodeServices(
            services.client(),
            services.clusterService(),
            services.threadPool(),
            services.indexNameExpressionResolver()));
    return List.of();
  }
}
