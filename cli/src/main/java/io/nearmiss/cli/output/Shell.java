package io.nearmiss.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A command's standard streams. Both outputs are UTF-8 in any locale.
 *
 * @param out for results; it throws {@link ClosedPipeException} once nobody reads them
 * @param err for everything else
 */
public record Shell(
    InputStream in, Writer out, PrintWriter err, boolean outIsTerminal, boolean errIsTerminal) {

  /** The streams of this process. */
  public static Shell ofProcess() {
    return new Shell(
        System.in,
        new BufferedWriter(new OutputStreamWriter(new StandardOutput(), UTF_8), 1 << 16),
        new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
        isTerminal(1),
        isTerminal(2));
  }

  /** Writes a line that is no result. */
  public void say(String message) {
    err.println(Escapes.visible(message));
  }

  /** Shows progress until it is closed. Nothing else may be written meanwhile. */
  public ProgressLine progress(String stage) {
    return new ProgressLine(err, errIsTerminal, stage);
  }

  /** Shows progress while results are written, unless those appear on the terminal themselves. */
  public ProgressLine progressBesideResults(String stage) {
    return new ProgressLine(err, errIsTerminal && !outIsTerminal, stage);
  }

  // System.console() knows nothing of one stream alone, so Linux is asked where it can be.
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs JDK 22.
  private static boolean isTerminal(int descriptor) {
    String target = targetOf(descriptor);
    return target.isEmpty()
        ? System.console() != null
        : target.startsWith("/dev/pts/") || target.startsWith("/dev/tty");
  }

  private static String targetOf(int descriptor) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd", String.valueOf(descriptor)))
          .toString();
    } catch (IOException notLinux) {
      return "";
    }
  }

  /** The reader of standard output has had enough, as {@code head} does. That is no failure. */
  public static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;

    private ClosedPipeException(IOException cause) {
      super(cause);
    }
  }

  /** Unlike {@code System.out}, this reports failures. */
  private static final class StandardOutput extends FileOutputStream {
    StandardOutput() {
      super(FileDescriptor.out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        super.write(bytes, offset, length);
      } catch (IOException e) {
        boolean pipe = targetOf(1).startsWith("pipe:") || e.toString().contains("pipe");
        throw pipe ? new ClosedPipeException(e) : WriteFailures.named("standard output", e);
      }
    }
  }
}
