package io.nearmiss.cli.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import io.nearmiss.sidecar.Deadline;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;

/** A file that appears whole or not at all, and never in the place of one that holds anything. */
public final class NewFile {
  private static final int BUFFER = 1 << 16;

  private final Path target;
  private final Path source;

  /**
   * Refuses at once what could not be written later.
   *
   * @param source what the content comes from: if it is a file, the new one is as private as it
   */
  public NewFile(Path target, Path source) throws IOException {
    this.target = target;
    this.source = source;
    checkIsFree();
    Path directory = target.toAbsolutePath().getParent();
    if (directory == null || !Files.isDirectory(directory) || !Files.isWritable(directory)) {
      throw new IllegalArgumentException(
          "cannot make " + target + ": its directory does not exist, or is not writable");
    }
  }

  /** Writes the file, compressed if its name ends in .gz. */
  public void write(Charset encoding, IOConsumer<Writer> content) throws IOException {
    Path unfinished = target.resolveSibling(".nearmiss-unfinished-" + UUID.randomUUID());
    // After Ctrl-C the JVM may end before this thread gets to its finally block.
    unfinished.toFile().deleteOnExit();
    try {
      create(unfinished);
      try (OutputStream bytes = Files.newOutputStream(unfinished, WRITE);
          Writer out =
              new BufferedWriter(
                  new OutputStreamWriter(packed(bytes), encoding.newEncoder()), BUFFER)) {
        content.accept(out);
      }
      IOUtils.fsync(unfinished, false);
      Deadline.INTERRUPTS.check();
      checkIsFree();
      Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  private void checkIsFree() throws IOException {
    if (Files.exists(target, NOFOLLOW_LINKS)
        && !(Files.isRegularFile(target, NOFOLLOW_LINKS) && Files.size(target) == 0)) {
      throw new IllegalArgumentException(
          target + " exists, and nothing is overwritten; name a new file, or remove it first");
    }
  }

  private void create(Path file) throws IOException {
    Path model = Files.exists(target) ? target : source;
    var posix = Files.getFileAttributeView(model, PosixFileAttributeView.class);
    if (posix == null || !Files.isRegularFile(model)) {
      Files.createFile(file);
    } else {
      Set<PosixFilePermission> permissions = new HashSet<>(posix.readAttributes().permissions());
      permissions.add(OWNER_WRITE);
      Files.createFile(file, PosixFilePermissions.asFileAttribute(permissions));
    }
  }

  private OutputStream packed(OutputStream bytes) throws IOException {
    boolean gzip = target.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    return gzip ? new GZIPOutputStream(bytes, BUFFER) : bytes;
  }
}
