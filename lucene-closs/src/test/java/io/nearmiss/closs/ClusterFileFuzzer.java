package io.nearmiss.closs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;

/** Any text is refused with its line, or gives clusters that are read back as they are written. */
public final class ClusterFileFuzzer {
  private ClusterFileFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    check(text);
    check("nearmiss clusters 1\n" + text);
  }

  private static void check(String text) throws IOException {
    Clusters read;
    try {
      read = ClusterFile.read(new StringReader(text));
    } catch (IllegalArgumentException refusal) {
      assertTrue(refusal.getMessage().startsWith("line "), refusal.getMessage());
      return;
    }
    StringWriter written = new StringWriter();
    ClusterFile.write(read, written);
    assertEquals(read, ClusterFile.read(new StringReader(written.toString())));
    SynonymFile.write(read, new StringWriter());
  }
}
