package io.nearmiss.sidecar.internal.cache;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.OutputStreamIndexOutput;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file that is written once and then mapped.
 *
 * <p>Only its owner may read it, and its name is removed as soon as it is mapped, so the operating
 * system frees it however the process ends. A kill while it is being written leaves it to {@link
 * #sweep}, as does any kill on Windows, which keeps the name of a mapped file.
 *
 * @lucene.internal
 */
public final class CacheFile implements Closeable {
  private static final String PREFIX = "nearmiss-cache-";
  private static final String SUFFIX = ".tmp";
  private static final int BUFFER_BYTES = 64 << 10;
  private static final FileAttribute<?> OWNER_ONLY =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

  private final Path folder;
  private final LongPredicate mayGrowTo;
  private final Consumer<Exception> onDiskFailure;
  private @Nullable Path path;
  private @Nullable OutputStream stream;
  private @Nullable IndexInput mapped;

  CacheFile(Path folder, LongPredicate mayGrowTo, Consumer<Exception> onDiskFailure) {
    this.folder = folder;
    this.mayGrowTo = mayGrowTo;
    this.onDiskFailure = onDiskFailure;
  }

  /**
   * Deletes the files that earlier processes left in a folder. A process that shares the folder
   * loses at most the build that it is running, so no lock is needed.
   */
  static void sweep(Path folder) throws IOException {
    try (DirectoryStream<Path> left = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
      left.forEach(IOUtils::deleteFilesIgnoringExceptions);
    }
  }

  /**
   * Creates the file. Its output throws {@link Reservation.Refused} at the folder's bound, and when
   * the disk fails.
   */
  IndexOutput create() throws IOException {
    FileAttribute<?>[] permissions =
        folder.getFileSystem().supportedFileAttributeViews().contains("posix")
            ? new FileAttribute<?>[] {OWNER_ONLY}
            : new FileAttribute<?>[0];
    Path created = onDisk(() -> Files.createTempFile(folder, PREFIX, SUFFIX, permissions));
    path = created;
    OutputStream opened = onDisk(() -> Files.newOutputStream(created, StandardOpenOption.WRITE));
    stream = opened;
    return new OutputStreamIndexOutput(
        created.toString(), created.getFileName().toString(), new Metered(opened), BUFFER_BYTES);
  }

  /** Closes what {@link #create} returned, and maps the file until {@link #close}. */
  IndexInput map(IndexOutput written) throws IOException {
    written.close();
    IndexInput in =
        onDisk(
            () -> {
              IOUtils.close(stream);
              try (Directory directory = new MMapDirectory(folder)) {
                return directory.openInput(written.getName(), IOContext.DEFAULT);
              }
            });
    mapped = in;
    IOUtils.deleteFilesIgnoringExceptions(path);
    return in;
  }

  private <T> T onDisk(IOSupplier<T> step) throws Reservation.Refused {
    try {
      return step.get();
    } catch (IOException | SecurityException e) {
      onDiskFailure.accept(e);
      throw new Reservation.Refused();
    }
  }

  @Override
  public void close() {
    IOUtils.closeWhileHandlingException(stream, mapped);
    if (path != null) {
      IOUtils.deleteFilesIgnoringExceptions(path);
    }
  }

  /** Claims each byte before it is written. */
  private final class Metered extends OutputStream {
    private final OutputStream out;
    private long length;

    Metered(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
      if (!mayGrowTo.test(length + count)) {
        throw new Reservation.Refused();
      }
      length +=
          onDisk(
              () -> {
                out.write(bytes, offset, count);
                return count;
              });
    }
  }
}
