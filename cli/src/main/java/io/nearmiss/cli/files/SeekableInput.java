package io.nearmiss.cli.files;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.nearmiss.cli.output.WriteFailures;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.utils.BoundedArchiveInputStream;
import org.apache.lucene.util.IOUtils;

/**
 * An input that can be read any number of times. A pipe is first copied to a temporary file, which
 * the operating system removes however the process ends.
 */
public final class SeekableInput implements Closeable {
  private final String path;
  private final FileChannel channel;

  private SeekableInput(String path, FileChannel channel) {
    this.path = path;
    this.channel = channel;
  }

  /** Opens a regular file, or reads any other input to its end. */
  public static SeekableInput of(Input input) throws IOException {
    if (input.isRegularFile()) {
      return new SeekableInput(input.path(), FileChannel.open(Path.of(input.path())));
    }
    try (InputStream bytes = input.open()) {
      Path copy = Files.createTempFile("nearmiss", null);
      FileChannel channel = FileChannel.open(copy, READ, WRITE, DELETE_ON_CLOSE);
      try {
        bytes.transferTo(Channels.newOutputStream(channel));
        return new SeekableInput(input.path(), channel);
      } catch (IOException e) {
        IOUtils.closeWhileHandlingException(channel);
        throw WriteFailures.named("a copy of " + input.name() + " in " + copy.getParent(), e);
      }
    }
  }

  /** The bytes under their original name. Each stream that is opened has its own position. */
  public Input input() {
    return new Input(
        path,
        () ->
            new BoundedArchiveInputStream(0, channel.size()) {
              @Override
              protected int read(long position, ByteBuffer into) throws IOException {
                return channel.read(into, position);
              }
            });
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
