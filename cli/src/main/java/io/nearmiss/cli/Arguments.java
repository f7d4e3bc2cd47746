package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Recovers the arguments that the JVM spoils when the jar is run in the C locale. */
final class Arguments {
  private static final char LOST = 0xFFFD;

  private Arguments() {}

  /** The arguments as UTF-8, read again from Linux if the JVM has taken them for ASCII. */
  static String[] decoded(String[] args) {
    if (String.join("", args).indexOf(LOST) < 0) {
      return args;
    }
    try {
      String[] all =
          new String(Files.readAllBytes(Path.of("/proc/self/cmdline")), UTF_8).split("\0", -1);
      int end = all.length - 1;
      return end < args.length ? args : Arrays.copyOfRange(all, end - args.length, end);
    } catch (IOException notLinux) {
      return args;
    }
  }
}
