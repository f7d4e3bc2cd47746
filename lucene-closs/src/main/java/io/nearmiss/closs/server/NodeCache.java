package io.nearmiss.closs.server;

import io.nearmiss.sidecar.SidecarCache;
import java.util.LinkedHashMap;
import java.util.Map;

/** How every server sets up the shared {@link SidecarCache}, and reports on it. */
public final class NodeCache {
  /** The name of the cache's folder, which lies beside the node's indexes. */
  public static final String FOLDER = "nearmiss-cache";

  private NodeCache() {}

  /** The bound on the folder unless one is set: a tenth of what is free, so indexes can grow. */
  public static long usualFolderBytes(long freeDiskBytes) {
    return freeDiskBytes / 10;
  }

  /** The cache's figures now, under the names of {@link SidecarCache.Stats}. */
  public static Map<String, Long> figures() {
    SidecarCache.Stats stats = SidecarCache.shared().stats();
    Map<String, Long> figures = new LinkedHashMap<>();
    figures.put("hits", stats.hits());
    figures.put("misses", stats.misses());
    figures.put("builds", stats.builds());
    figures.put("pendingBuilds", stats.pendingBuilds());
    figures.put("evictions", stats.evictions());
    figures.put("heapBytes", stats.heapBytes());
    figures.put("heapCapacity", stats.heapCapacity());
    figures.put("fileBytes", stats.fileBytes());
    figures.put("fileCapacity", stats.fileCapacity());
    return figures;
  }
}
