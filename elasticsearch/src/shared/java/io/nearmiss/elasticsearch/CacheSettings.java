package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.NodeCache;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.elasticsearch.common.settings.Setting;
import org.elasticsearch.common.settings.Setting.Property;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.common.unit.ByteSizeValue;
import org.elasticsearch.env.Environment;
import org.elasticsearch.env.NodeEnvironment;
import org.elasticsearch.threadpool.ExecutorBuilder;

/** Gives the cache its heap, its folder and its thread. */
final class CacheSettings {
  private static final String POOL = "nearmiss_cache";
  private static final int QUEUE_SIZE = 10_000;

  private static final Setting<ByteSizeValue> HEAP =
      Setting.memorySizeSetting("nearmiss.cache_size", "10%", Property.NodeScope, Property.Dynamic);

  /** Negative unless it is set. */
  private static final Setting<ByteSizeValue> DISK =
      Setting.byteSizeSetting(
          "nearmiss.cache_disk_size", settings -> "-1", Property.NodeScope, Property.Dynamic);

  static final List<Setting<?>> ALL = List.of(HEAP, DISK);

  private CacheSettings() {}

  /** One thread, so that builds take one core and one build's working heap. */
  static ExecutorBuilder<?> threadPool(Settings settings) {
    return ServerApi.fixedPool(settings, POOL, 1, QUEUE_SIZE);
  }

  /** Puts the settings in force, now and after each change. */
  static void follow(NodeServices node, NodeEnvironment environment) {
    SidecarCache.shared().setExecutor(node.threads().executor(POOL));
    Consumer<Settings> apply =
        settings -> {
          SidecarCache.setBudget(HEAP.get(settings).getBytes());
          if (environment.hasNodeFile()) {
            nameFolder(environment.nodeDataPaths()[0], DISK.get(settings).getBytes());
          }
        };
    apply.accept(node.cluster().getSettings());
    node.cluster().getClusterSettings().addSettingsUpdateConsumer(apply, ALL);
  }

  private static void nameFolder(Path data, long bytes) {
    Path folder = data.resolve(NodeCache.FOLDER);
    try {
      long usual = NodeCache.usualFolderBytes(Environment.getFileStore(data).getUsableSpace());
      SidecarCache.shared().setFolder(folder, bytes < 0 ? usual : bytes);
    } catch (IOException | SecurityException e) {
      LogManager.getLogger(CacheSettings.class)
          .warn("cannot use {}, so what does not fit the heap is searched slowly", folder, e);
    }
  }
}
