package io.nearmiss.cli.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import io.nearmiss.sidecar.Deadline;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.Charset;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.lucene.util.IOConsumer;

/**
 * A file that appears whole or not at all, and never in the place of one that holds anything.
 *
 * <p>It is written under a hidden name beside its target, and then renamed. The writer holds a lock
 * on it, which ends with the process. So a hidden file that is not locked was left by a run that
 * was killed, and the next run that writes to the directory removes it.
 */
public final class NewFile {
  private static final String UNFINISHED = ".nearmiss-unfinished-";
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
    Path directory = target.toAbsolutePath().getParent();
    if (directory == null || !Files.isDirectory(directory) || !Files.isWritable(directory)) {
      throw new IllegalArgumentException(
          "cannot make " + target + ": its directory does not exist, or is not writable");
    }
    removeLeftOvers(directory);
    checkIsFree();
  }

  /** A file that cannot be removed, such as another user's, does not stop this run. */
  private static void removeLeftOvers(Path directory) throws IOException {
    if (!Files.isReadable(directory)) {
      return;
    }
    try (DirectoryStream<Path> hidden = Files.newDirectoryStream(directory, UNFINISHED + "*")) {
      for (Path file : hidden) {
        if (Files.isRegularFile(file, NOFOLLOW_LINKS)) {
          removeIfAbandoned(file);
        }
      }
    }
  }

  private static boolean removeIfAbandoned(Path file) {
    try (FileChannel channel = FileChannel.open(file, WRITE, NOFOLLOW_LINKS)) {
      return channel.tryLock() != null && Files.deleteIfExists(file);
    } catch (IOException | OverlappingFileLockException notOursToRemove) {
      return false;
    }
  }

  /** Writes the file, compressed if its name ends in .gz. */
  public void write(Charset encoding, IOConsumer<Writer> content) throws IOException {
    Path unfinished = target.resolveSibling(UNFINISHED + UUID.randomUUID());
    // After Ctrl-C the JVM may end before this thread gets to its finally block.
    unfinished.toFile().deleteOnExit();
    try (FileChannel channel = create(unfinished)) {
      channel.lock();
      if (Files.notExists(unfinished)) {
        // Another run took it for a left-over in the moment before it was locked.
        write(encoding, content);
        return;
      }
      OutputStream bytes = packed(CloseShieldOutputStream.wrap(Channels.newOutputStream(channel)));
      try (Writer out =
          new BufferedWriter(new OutputStreamWriter(bytes, encoding.newEncoder()), BUFFER)) {
        content.accept(out);
      }
      channel.force(true);
      Deadline.INTERRUPTS.check();
      checkIsFree();
      Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw WriteFailures.named(target, e);
    } catch (UncheckedIOException e) {
      throw WriteFailures.named(target, Objects.requireNonNull(e.getCause()));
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

  private FileChannel create(Path file) throws IOException {
    Path model = Files.exists(target) ? target : source;
    var posix = Files.getFileAttributeView(model, PosixFileAttributeView.class);
    if (posix == null || !Files.isRegularFile(model)) {
      return FileChannel.open(file, CREATE_NEW, WRITE);
    }
    Set<PosixFilePermission> permissions = new HashSet<>(posix.readAttributes().permissions());
    permissions.add(OWNER_WRITE);
    return FileChannel.open(
        file, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(permissions));
  }

  private OutputStream packed(OutputStream bytes) throws IOException {
    boolean gzip = target.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    return gzip ? new GZIPOutputStream(bytes, BUFFER) : bytes;
  }
}
