package io.nearmiss.solr;

import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.expand.Expander;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.solr.cloud.ZkController;
import org.apache.solr.cloud.ZkSolrResourceLoader;
import org.apache.solr.common.util.NamedList;
import org.apache.solr.core.SolrCore;
import org.apache.solr.rest.ManagedResourceStorage;
import org.apache.solr.rest.ManagedResourceStorage.InMemoryStorageIO;
import org.apache.solr.rest.ManagedResourceStorage.StorageIO;
import org.apache.solr.rest.ManagedResourceStorage.ZooKeeperStorageIO;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The clusters in force on one core. A field's are read when first needed, and again whenever Solr
 * reports a change of the config set, while queries go on with the old ones. Thread-safe.
 */
final class PublishedClusters {
  private static final Logger LOG = LoggerFactory.getLogger(PublishedClusters.class);

  record Publication(String version, Clusters clusters, Expander expander) {
    static final Publication NONE = of("none", new Clusters(List.of()));

    static Publication of(String version, Clusters clusters) {
      return new Publication(version, clusters, Expander.from(() -> clusters));
    }
  }

  private final SolrCore core;
  private final ClusterStore store;
  private final boolean isDurable;
  private final Map<String, Publication> inForce = new ConcurrentHashMap<>();

  PublishedClusters(SolrCore core) {
    this.core = core;
    // Not found by the collection's name, since a coordinator node's core belongs to none.
    StorageIO storage =
        core.getResourceLoader() instanceof ZkSolrResourceLoader configSet
            ? new ZooKeeperStorageIO(
                configSet.getZkController().getZkClient(), configSet.getConfigSetZkPath())
            : ManagedResourceStorage.newStorageIO(
                null, core.getResourceLoader(), new NamedList<>());
    store = new ClusterStore(storage);
    isDurable = !(storage instanceof InMemoryStorageIO);
  }

  /** A field's clusters, which from now on are kept in the heap. */
  Publication of(String field) throws IOException {
    Publication known = inForce.get(field);
    return known == null ? load(field) : known;
  }

  /** A field's clusters, kept only if queries use them: a dynamic field has endless names. */
  Publication peek(String field) throws IOException {
    Publication known = inForce.get(field);
    return known == null ? read(field) : known;
  }

  synchronized Publication publish(String field, Clusters clusters) throws IOException {
    if (!isDurable) {
      throw new IOException("clusters cannot be published: the core's conf folder is read-only");
    }
    Publication published = Publication.of(store.write(field, clusters).version(), clusters);
    inForce.replace(field, published);
    if (core.getResourceLoader() instanceof ZkSolrResourceLoader configSet) {
      ZkController.touchConfDir(configSet);
    }
    return published;
  }

  /** Takes up what other cores have published. */
  synchronized void refresh() {
    for (String field : inForce.keySet()) {
      try {
        load(field);
      } catch (IOException | IllegalArgumentException e) {
        LOG.warn("keeping the earlier clusters of field {}", field, e);
      }
    }
  }

  private synchronized Publication load(String field) throws IOException {
    Publication latest = read(field);
    inForce.put(field, latest);
    return latest;
  }

  private synchronized Publication read(String field) throws IOException {
    ClusterStore.Head head = store.head(field);
    if (head == null) {
      return Publication.NONE;
    }
    Publication known = inForce.getOrDefault(field, Publication.NONE);
    if (head.version().equals(known.version())) {
      return known;
    }
    try {
      return Publication.of(head.version(), store.read(field, head));
    } catch (IOException e) {
      if (head.equals(store.head(field))) {
        throw e;
      }
      // A newer publication removed the parts while they were read.
      return read(field);
    }
  }
}
