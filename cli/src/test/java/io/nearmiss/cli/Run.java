package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.cli.output.Shell;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The outcome of one command line. */
record Run(int status, String out, String err) {
  static final Path ROOT = Path.of(System.getProperty("nearmiss.root"));

  /** Runs a command in this JVM. */
  static Run of(Object... args) {
    return piping("", args);
  }

  static Run piping(String input, Object... args) {
    return reading(new ByteArrayInputStream(input.getBytes(UTF_8)), args);
  }

  static Run reading(InputStream in, Object... args) {
    return run(in, false, args);
  }

  static Run onTerminal(String input, Object... args) {
    return run(new ByteArrayInputStream(input.getBytes(UTF_8)), true, args);
  }

  private static Run run(InputStream in, boolean terminal, Object... args) {

    var out = new StringWriter();
    var err = new StringWriter();
    Shell shell = new Shell(in, out, new PrintWriter(err), terminal, false);
    int status = Main.run(shell, strings(args).toArray(String[]::new));
    return new Run(status, out.toString(), err.toString());
  }

  /** A command in a JVM of its own. */
  static ProcessBuilder process(String heap, Object... args) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx" + heap, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(strings(args));
    return new ProcessBuilder(command);
  }

  /** Runs a Bash script in a directory. In it, {@code nearmiss} starts a JVM of its own. */
  static Run script(Path directory, String script) throws IOException, InterruptedException {
    String prelude = "jvm=(\"$@\"); nearmiss() { \"${jvm[@]}\" \"$@\"; }; ";
    List<String> command = new ArrayList<>(List.of("bash", "-c", prelude + script, "bash"));
    command.addAll(process("128m").command());
    return finish(new ProcessBuilder(command).directory(directory.toFile()).start());
  }

  /** Waits for a process that writes little to standard error. */
  static Run finish(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }

  static Path write(Path directory, String name, String... lines) throws IOException {
    return Files.write(directory.resolve(name), List.of(lines));
  }

  private static List<String> strings(Object... args) {
    return Arrays.stream(args).map(String::valueOf).toList();
  }

  Run succeeded() {
    assertEquals(0, status, err);
    return this;
  }

  /** The lines of a run that succeeded, with | for a tab. */
  List<String> lines() {
    return succeeded().out.replace('\t', '|').lines().toList();
  }

  /** The same without the header. */
  List<String> rows() {
    List<String> lines = lines();
    return lines.subList(1, lines.size());
  }

  void assertRows(String... expected) {
    assertEquals(List.of(expected), rows());
  }

  /** Checks for status 2 and a single line that has all these parts. */
  void assertRefused(String... parts) {
    assertEquals(2, status, err + out);
    assertEquals(1, err.lines().count(), err);
    for (String part : parts) {
      assertTrue(err.contains(part), err);
    }
  }
}
