package io.nearmiss.cli;

import io.nearmiss.cli.output.Shell;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.util.ThreadInterruptedException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParameterException;

/** Turns what went wrong into one line on standard error and an exit status. */
final class Failures {
  private static final int BAD_INPUT = 2;
  private static final int FAILED = 1;
  private static final int INTERRUPTED = 130;

  private Failures() {}

  static int report(Throwable failure, Shell shell) {
    if (cause(failure, Shell.ClosedPipeException.class) != null) {
      return 0;
    }
    if (Thread.interrupted() || cause(failure, ThreadInterruptedException.class) != null) {
      return INTERRUPTED;
    }
    if (cause(failure, OutOfMemoryError.class) != null) {
      long megabytes = Runtime.getRuntime().maxMemory() >> 20;
      String more = "-Xmx" + Math.max(1, (megabytes + 128) / 256) + "g";
      shell.say(
          "nearmiss: out of memory in a heap of %s MB; raise it with NEARMISS_OPTS=%s, or java %s -jar"
              .formatted(megabytes, more, more));
      return FAILED;
    }
    if (failure instanceof UnsupportedClassVersionError) {
      shell.say(
          "nearmiss: Lucene 10 needs JDK 21 or later, not "
              + Runtime.version().feature()
              + "; set JAVA_HOME to one");
      return FAILED;
    }
    String mistake = mistake(failure);
    if (mistake != null) {
      shell.say("nearmiss: " + mistake);
      return BAD_INPUT;
    }
    IOException io = cause(failure, IOException.class);
    if (io != null) {
      shell.say("nearmiss: " + (io.getMessage() == null ? io : io.getMessage()));
    } else {
      failure.printStackTrace(shell.err());
    }
    return FAILED;
  }

  /** The user's mistake that a failure stands for, or null if it is none. */
  private static @Nullable String mistake(Throwable failure) {
    if (failure instanceof ParameterException wrong) {
      String command = wrong.getCommandLine().getCommandName();
      return wrong.getMessage() + " (see " + command + " --help)";
    }
    if (failure instanceof InvalidPathException path) {
      return "cannot use the name "
          + path.getInput()
          + "; run in a UTF-8 locale, such as LC_ALL=C.UTF-8";
    }
    if (failure instanceof IllegalArgumentException) {
      String message = String.valueOf(failure.getMessage());
      return message.replace(
          "the Lucene 10 bundle", "NEARMISS_LUCENE=10, or nearmiss-lucene10.jar");
    }
    CorruptIndexException damage = cause(failure, CorruptIndexException.class);
    if (damage != null) {
      return "the index is damaged; restore it or build it again: " + damage.getMessage();
    }
    FileSystemException file = cause(failure, FileSystemException.class);
    if (file instanceof NoSuchFileException) {
      return file.getFile() + " does not exist";
    }
    return file instanceof AccessDeniedException ? file.getFile() + ": permission denied" : null;
  }

  private static <T extends Throwable> @Nullable T cause(Throwable failure, Class<T> type) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (type.isInstance(cause)) {
        return type.cast(cause);
      }
    }
    return null;
  }
}
