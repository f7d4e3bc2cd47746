package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs bin/nearmiss in a checkout of its own, where Maven and Java only say how they were called.
 */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path folder;
  private Path checkout;
  private Path source;
  private ProcessBuilder launcher;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.toRealPath().resolve("my checkout");
    script(checkout.resolve("bin/nearmiss"), Files.readString(Run.ROOT.resolve("bin/nearmiss")));
    source = Run.write(Files.createDirectories(checkout.resolve("cli/src/main")), "Main.java");
    script(folder.resolve("jdk/bin/java"), "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
    script(
        folder.resolve("tools/mvn"),
        """
        #!/bin/sh
        echo "$*" >> builds
        touch cli/target/nearmiss.jar cli/target/nearmiss-lucene10.jar
        echo "Maven's own words"
        [ ! -e broken ]
        """);
    Path link =
        Files.createSymbolicLink(
            folder.resolve("tools/link"), Path.of("../my checkout/bin/nearmiss"));
    launcher =
        new ProcessBuilder(link.toString(), "search", "two words", "*").directory(folder.toFile());
    launcher.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
    launcher
        .environment()
        .merge("PATH", folder.resolve("tools").toString(), (old, tools) -> tools + ":" + old);
    launcher.environment().remove("NEARMISS_LUCENE");
  }

  @Test
  void theJarIsBuiltOnFirstUseAndAgainOnlyWhenItIsStale() throws Exception {
    assertEquals("nearmiss: building cli/target/nearmiss.jar\n", launch().succeeded().err());
    assertEquals("", launch().succeeded().err());
    assertEquals(1, builds().size());
    Files.setLastModifiedTime(source, FileTime.fromMillis(System.currentTimeMillis() + 5000));
    launch().succeeded();
    assertEquals(2, builds().size());
  }

  @Test
  void optionsAndArgumentsReachJavaAsTheyWereGiven() throws Exception {
    launcher.environment().put("NEARMISS_OPTS", "-Xmx1g -Dx=*");
    List<String> args = launch().lines();
    String jar = checkout.resolve("cli/target/nearmiss.jar").toString();
    assertEquals(
        List.of("-Xmx1g", "-Dx=*", "-jar", jar, "search", "two words", "*"),
        args.subList(args.size() - 7, args.size()));
  }

  @Test
  void aMatchGetsTheSerialCollectorUnlessTheUserNamesOne() throws Exception {
    launcher.environment().keySet().removeIf(name -> name.endsWith("_OPTIONS"));
    launcher.environment().put("NEARMISS_OPTS", "-Xmx1g");
    assertFalse(launch().out().contains("SerialGC"));
    launcher.command().set(1, "match");
    assertTrue(launch().lines().contains("-XX:+UseSerialGC"));
    launcher.environment().put("NEARMISS_OPTS", "-XX:+UseG1GC");
    assertFalse(launch().out().contains("SerialGC"));
  }

  @Test
  void theClassArchiveIsMadeWithoutTheCompiler() throws Exception {
    script(folder.resolve("jdk/bin/java"), "#!/bin/sh\necho \"$*\" >> calls\n");
    launcher.command().set(1, "match");
    launch().succeeded();
    assertTrue(
        Files.readString(folder.resolve("calls")).contains("-Xint -XX:ArchiveClassesAtExit"));
  }

  @Test
  void aFailedBuildIsShownAndRepeated() throws Exception {
    Path broken = Run.write(checkout, "broken");
    Run failed = launch();
    assertEquals(1, failed.status());
    assertEquals("", failed.out());
    assertTrue(failed.err().contains("Maven's own words"));
    Files.delete(broken);
    launch().succeeded();
    assertEquals(2, builds().size());
  }

  @Test
  void theBundleWithLucene10CanBePicked() throws Exception {
    launcher.environment().put("NEARMISS_LUCENE", "10");
    assertTrue(launch().succeeded().out().contains("nearmiss-lucene10.jar"));
    assertTrue(builds().get(0).contains("-Plucene10-bundle"));
    launcher.environment().put("NEARMISS_LUCENE", "11");
    launch().assertRefused("9 or 10");
  }

  private Run launch() throws Exception {
    return Run.finish(launcher.start());
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds"));
  }

  private static void script(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    assertTrue(Files.writeString(file, text).toFile().setExecutable(true));
  }
}
