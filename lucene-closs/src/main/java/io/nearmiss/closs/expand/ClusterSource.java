package io.nearmiss.closs.expand;

import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.Clusters;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.lucene.util.IOSupplier;

/**
 * Gives the clusters that are in force. It is asked for every query, from any thread, so new
 * clusters take effect without a restart. For fixed ones, {@code () -> clusters} will do.
 */
@FunctionalInterface
public interface ClusterSource {
  /** The clusters to use now. */
  Clusters current() throws IOException;

  /**
   * A {@link ClusterFile} that is read now, and again by the first query after each change. If a
   * later version cannot be read, the last good one stays in force and the cause is logged.
   *
   * @throws IllegalArgumentException that names the line of a mistake in the file as it is now
   */
  static ClusterSource watching(Path file) throws IOException {
    return ReloadingClusters.ofFile(file);
  }

  /**
   * The same for content that has no time stamp: a query compares its checksum at most once in an
   * interval.
   *
   * @param name what messages call it
   */
  static ClusterSource polling(String name, IOSupplier<InputStream> content, Duration interval)
      throws IOException {
    return ReloadingClusters.ofContent(name, content, interval);
  }
}
