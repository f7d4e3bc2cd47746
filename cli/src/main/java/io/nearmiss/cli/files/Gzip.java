package io.nearmiss.cli.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Unpacks gzip files. The JDK's own reader silently ends at a later member that has not yet arrived
 * through a pipe, or whose header is damaged.
 */
final class Gzip {
  private Gzip() {}

  /** The bytes of all members. Damage is reported as bad input, under the file's name. */
  static InputStream unpack(String name, InputStream packed) throws IOException {
    try {
      return new ProxyInputStream(
          GzipCompressorInputStream.builder()
              .setInputStream(packed)
              .setDecompressConcatenated(true)
              .get()) {
        @Override
        protected void handleIOException(IOException failure) throws IOException {
          throw damage(name, failure);
        }
      };
    } catch (IOException failure) {
      throw damage(name, failure);
    }
  }

  private static IllegalArgumentException damage(String name, IOException failure)
      throws FileSystemException {
    if (failure instanceof FileSystemException unreadable) {
      throw unreadable;
    }
    return new IllegalArgumentException(
        name + " is a gzip file that is damaged or cut short; get a whole copy", failure);
  }
}
