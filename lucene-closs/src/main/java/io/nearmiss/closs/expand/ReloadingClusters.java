package io.nearmiss.closs.expand;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.Clusters;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;

/** Saved clusters that are read again when they change, by the query that notices. */
final class ReloadingClusters implements ClusterSource {
  private static final System.Logger LOG = System.getLogger(ClusterSource.class.getName());
  private static final long COARSEST_FILE_CLOCK_MILLIS = 2000;

  private final String name;
  private final IOSupplier<Object> version;
  private final IOSupplier<InputStream> content;
  private final long intervalNanos;
  private final ReentrantLock checking = new ReentrantLock();
  private volatile Clusters clusters;
  private volatile long checkedAt = System.nanoTime();

  /** The last version that was read or found to have a mistake. Guarded by {@link #checking}. */
  private Object seen;

  private String lastComplaint = "";

  private ReloadingClusters(
      String name, IOSupplier<Object> version, IOSupplier<InputStream> content, Duration interval)
      throws IOException {
    this.name = name;
    this.version = version;
    this.content = content;
    intervalNanos = interval.toNanos();
    seen = version.get();
    clusters = read(name, content);
  }

  static ClusterSource ofFile(Path file) throws IOException {
    return new ReloadingClusters(
        file.toString(), () -> stamp(file), () -> Files.newInputStream(file), Duration.ZERO);
  }

  static ClusterSource ofContent(String name, IOSupplier<InputStream> content, Duration interval)
      throws IOException {
    return new ReloadingClusters(name, () -> checksum(content), content, interval);
  }

  @Override
  public Clusters current() {
    // While one query reads new clusters, the others go on with the old.
    if (System.nanoTime() - checkedAt >= intervalNanos && checking.tryLock()) {
      try {
        reloadIfChanged();
      } catch (IOException e) {
        complainOnce(e.toString());
      } finally {
        checkedAt = System.nanoTime();
        checking.unlock();
      }
    }
    return clusters;
  }

  private void reloadIfChanged() throws IOException {
    Object now = version.get();
    if (!now.equals(seen)) {
      try {
        clusters = read(name, content);
        lastComplaint = "";
      } catch (IllegalArgumentException mistake) {
        // Unlike a failure to read, a mistake stays until the version changes.
        complainOnce(String.valueOf(mistake.getMessage()));
      }
      seen = now;
    }
  }

  private void complainOnce(String cause) {
    if (!cause.equals(lastComplaint)) {
      lastComplaint = cause;
      LOG.log(Level.WARNING, () -> "keeping the earlier clusters of " + name + ": " + cause);
    }
  }

  private static Clusters read(String name, IOSupplier<InputStream> content) throws IOException {
    try (InputStream in = content.get()) {
      return ClusterFile.read(IOUtils.getDecodingReader(in, UTF_8));
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(name + " is not UTF-8 text; save it as that", e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(name + ", " + e.getMessage(), e);
    }
  }

  private static Object stamp(Path file) throws IOException {
    BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
    // A second change within one tick of the clock may look like none, so read once more after it.
    long age = System.currentTimeMillis() - now.lastModifiedTime().toMillis();
    boolean settled = age > COARSEST_FILE_CLOCK_MILLIS;
    return Arrays.asList(now.fileKey(), now.lastModifiedTime(), now.size(), settled);
  }

  private static Object checksum(IOSupplier<InputStream> content) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(content.get(), new CRC32())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    }
  }
}
