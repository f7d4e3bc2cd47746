package io.nearmiss.cli.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The bytes that a file argument stands for: a regular file, a pipe or standard input. */
public final class Input {
  /** The argument that stands for standard input. */
  public static final String STANDARD_INPUT = "-";

  private static final int BUFFER = 1 << 16;

  private final String path;
  private final IOSupplier<InputStream> bytes;

  Input(String path, IOSupplier<InputStream> bytes) {
    this.path = path;
    this.bytes = bytes;
  }

  /** The input that an argument names. Nothing is opened yet. */
  public static Input of(String path, InputStream standardInput) {
    if (path.equals(STANDARD_INPUT)) {
      return new Input(path, () -> standardInput);
    }
    if (Files.isDirectory(Path.of(path))) {
      throw new IllegalArgumentException(path + " is a directory; name a file");
    }
    return new Input(path, () -> Files.newInputStream(Path.of(path)));
  }

  /**
   * Refuses a pipe that two of a command's arguments name, because the second would find it empty.
   *
   * @param paths null for an argument that was not given
   */
  public static void checkNoPipeIsShared(@Nullable String... paths) {
    List<Object> seen = new ArrayList<>();
    for (String path : paths) {
      Object pipe = path == null ? null : pipeIdentity(path);
      if (path != null && pipe != null && seen.contains(pipe)) {
        throw new IllegalArgumentException(
            nameOf(path) + " is named twice, but can be read only once; save it as a file");
      }
      seen.add(pipe);
    }
  }

  /** What two names of one pipe have in common, or null for anything but a pipe. */
  private static @Nullable Object pipeIdentity(String path) {
    boolean standard = path.equals(STANDARD_INPUT);
    try {
      var file =
          Files.readAttributes(Path.of(standard ? "/dev/stdin" : path), BasicFileAttributes.class);
      return standard || file.isOther() ? file.fileKey() : null;
    } catch (IOException missing) {
      // Opening the file reports that it is missing.
      return standard ? STANDARD_INPUT : null;
    }
  }

  private static String nameOf(String path) {
    return path.equals(STANDARD_INPUT) ? "standard input" : path;
  }

  /** The input as messages name it. */
  public String name() {
    return nameOf(path);
  }

  /** The argument as it was given. */
  String path() {
    return path;
  }

  /** Whether {@link #open} may be called again. A pipe gives its bytes once. */
  boolean isRegularFile() {
    return !path.equals(STANDARD_INPUT) && Files.isRegularFile(Path.of(path));
  }

  /** A buffered stream, whose failures are {@link FileSystemException}s that name the input. */
  InputStream open() throws IOException {
    return new BufferedInputStream(
        new ProxyInputStream(bytes.get()) {
          // The JDK's file streams answer this by seeking, which a pipe refuses.
          @Override
          public int available() {
            return 0;
          }

          @Override
          protected void handleIOException(IOException cause) throws IOException {
            throw (IOException)
                new FileSystemException(name(), null, cause.getMessage()).initCause(cause);
          }
        },
        BUFFER);
  }
}
