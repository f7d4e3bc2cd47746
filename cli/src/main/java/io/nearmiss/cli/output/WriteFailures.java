package io.nearmiss.cli.output;

import java.io.IOException;

/** Adds what was being written to failures such as "No space left on device", which do not say. */
public final class WriteFailures {
  private WriteFailures() {}

  /** The JDK reports a failed write as a plain IOException. Its subclasses say enough already. */
  public static IOException named(Object target, IOException failure) {
    return failure.getClass() == IOException.class
        ? new IOException("cannot write " + target + ": " + failure.getMessage(), failure)
        : failure;
  }
}
