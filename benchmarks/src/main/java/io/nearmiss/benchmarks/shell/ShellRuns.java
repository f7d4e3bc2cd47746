package io.nearmiss.benchmarks.shell;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.util.ThreadInterruptedException;

/**
 * Runs commands for their time, on files in a folder.
 *
 * @param folder where the files are written
 */
public record ShellRuns(Path folder) {
  /** The launcher, from the checkout. */
  public static final String NEARMISS = "bin/nearmiss";

  /** Writes a file of lines, and returns its path. */
  public String write(String name, List<String> lines) throws IOException {
    return Files.write(folder.resolve(name + ".txt"), lines).toString();
  }

  /** The time that a command takes, with a heap of 2 GB for nearmiss. */
  public double seconds(String... command) throws IOException {
    Path errors = folder.resolve("errors");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).redirectError(errors.toFile());
    builder.environment().put("NEARMISS_OPTS", "-Xmx2g");
    long start = System.nanoTime();
    try {
      if (builder.start().waitFor() != 0) {
        throw new IOException(String.join(" ", command) + " failed: " + Files.readString(errors));
      }
    } catch (InterruptedException e) {
      throw new ThreadInterruptedException(e);
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
