package io.nearmiss.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the manual to the product: its Java is the examples', and its commands print what it says.
 */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("nearmiss.root"));

  /** The launcher says so when it has to build, which is no part of what a command prints. */
  @BeforeAll
  static void launch() throws Exception {
    Process launcher =
        new ProcessBuilder(ROOT.resolve("bin/nearmiss").toString(), "--version")
            .redirectErrorStream(true)
            .start();
    String printed = new String(launcher.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, launcher.waitFor(), printed);
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsJavaStandsInAnExample(Path page) throws IOException {
    StringBuilder examples = new StringBuilder();
    try (Stream<Path> files = Files.walk(ROOT.resolve("examples/src/main"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        examples.append(withoutSpace(Files.readString(file)));
      }
    }
    for (String block : blocks(page, "java")) {
      assertTrue(examples.indexOf(withoutSpace(block)) >= 0, block);
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsCommandsSucceedAndPrintWhatItShows(Path page, @TempDir Path folder) throws Exception {
    // What the commands write must not land in the checkout.
    for (String name : List.of("bin", "examples", "cli")) {
      Files.createSymbolicLink(folder.resolve(name), ROOT.resolve(name));
    }
    for (String block : blocks(page, "console")) {
      assertTrue(block.startsWith("$ "), block);
      for (String step : block.substring(2).split("(?m)^\\$ ", -1)) {
        String[] commandAndOutput = step.split("(?<!\\\\)\n", 2);
        Process shell =
            new ProcessBuilder("bash", "-o", "pipefail", "-c", commandAndOutput[0])
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, shell.waitFor(), step + printed);
        if (!commandAndOutput[1].isEmpty()) {
          assertEquals(commandAndOutput[1], printed, commandAndOutput[0]);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsLinksLeadSomewhere(Path page) throws IOException {
    for (String link : groups(Files.readString(page), "\\]\\((?!https?:)([^)]+)\\)")) {
      String[] fileAndHeading = link.split("#", -1);
      Path file = fileAndHeading[0].isEmpty() ? page : page.resolveSibling(fileAndHeading[0]);
      assertTrue(Files.exists(file), link);
      if (fileAndHeading.length > 1) {
        List<String> anchors = new ArrayList<>();
        for (String heading : groups(Files.readString(file), "(?m)^#+ (.*)")) {
          anchors.add(
              heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'));
        }
        assertTrue(anchors.contains(fileAndHeading[1]), link);
      }
    }
  }

  private static List<String> blocks(Path page, String language) throws IOException {
    return groups(Files.readString(page), "(?s)```" + language + "\n(.*?)```");
  }

  private static List<String> groups(String text, String regex) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static String withoutSpace(String code) {
    return code.replaceAll("\\s+", "");
  }
}
