package io.nearmiss.benchmarks;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.util.IOUtils;

/** A folder that is deleted when it is closed, or when the benchmark is stopped. */
public final class TempFolder implements Closeable {
  private final Path path = Files.createTempDirectory("nearmiss-benchmark");

  /** Makes the folder. */
  public TempFolder() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Where it is. */
  public Path path() {
    return path;
  }

  @Override
  public void close() {
    try {
      IOUtils.rm(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
