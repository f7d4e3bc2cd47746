package io.nearmiss.dindex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringReader;

/** Any text is refused by line, or gives costs that survive being written and read again. */
public final class CostsFileFuzzer {
  /** Bytes from 0x80 on stand for these, since coverage cannot lead a fuzzer through a regex. */
  private static final String[] WORDS =
      "version ,insert ,delete ,substitute ,swap ,pair ,replace ,U+,\uFEFF,\u0301,\u00A0,é,😀,\uD83D"
          .split(",", -1);

  private CostsFileFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    StringBuilder worded = new StringBuilder();
    for (byte b : input) {
      worded.append(b >= 0 ? Character.toString(b) : WORDS[~b % WORDS.length]);
    }
    check(worded.toString());
    check(new String(input, UTF_8));
  }

  private static void check(String file) throws IOException {
    EditCosts costs;
    try {
      costs = EditCosts.parse(new StringReader(file));
    } catch (IllegalArgumentException refusal) {
      assertTrue(refusal.getMessage().startsWith("line "), refusal::getMessage);
      return;
    }
    assertEquals(costs, EditCosts.parse(new StringReader(costs.toString())));
    assertTrue(EditDistance.LEVENSHTEIN.withCosts(costs).between("ab", "bac") > 0);
  }
}
