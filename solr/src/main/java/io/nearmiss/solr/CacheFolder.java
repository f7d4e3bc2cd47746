package io.nearmiss.solr;

import io.nearmiss.closs.server.NodeCache;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import org.apache.solr.core.MMapDirectoryFactory;
import org.apache.solr.core.NIOFSDirectoryFactory;
import org.apache.solr.core.NRTCachingDirectoryFactory;
import org.apache.solr.core.NodeConfig;
import org.apache.solr.core.SolrCore;
import org.apache.solr.core.StandardDirectoryFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Names the folder of the node's cache, as its cores are loaded. */
final class CacheFolder {
  private static final Logger LOG = LoggerFactory.getLogger(CacheFolder.class);
  private static final String FOLDER_PROPERTY = "nearmiss.cacheFolder";
  private static final String BYTES_PROPERTY = "nearmiss.cacheFolderBytes";

  /** Any other may encrypt an index or keep it off the disk, which the cache's files would undo. */
  private static final Set<Class<?>> PLAIN_FILES =
      Set.of(
          StandardDirectoryFactory.class,
          NRTCachingDirectoryFactory.class,
          MMapDirectoryFactory.class,
          NIOFSDirectoryFactory.class);

  private static boolean onlyPlainFilesSoFar = true;

  private CacheFolder() {}

  static synchronized void nameFor(SolrCore core) {
    onlyPlainFilesSoFar &= PLAIN_FILES.contains(core.getDirectoryFactory().getClass());
    String named = System.getProperty(FOLDER_PROPERTY);
    NodeConfig node = core.getCoreContainer().getNodeConfig();
    Path data = Objects.requireNonNullElse(node.getSolrDataHome(), node.getCoreRootDirectory());
    Path folder = named != null ? Path.of(named) : data.resolve(NodeCache.FOLDER);
    try {
      Files.createDirectories(folder);
      long usual = NodeCache.usualFolderBytes(Files.getFileStore(folder).getUsableSpace());
      long bytes = named != null || onlyPlainFilesSoFar ? Long.getLong(BYTES_PROPERTY, usual) : 0;
      SidecarCache.shared().setFolder(folder, bytes);
    } catch (IOException | SecurityException e) {
      LOG.warn(
          "cannot use {}, so what does not fit the heap is searched slowly; set {} to a folder that"
              + " Solr may write to",
          folder,
          FOLDER_PROPERTY,
          e);
    }
  }
}
