package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EditCostsTest {
  @Test
  void anyCostsSurviveTheirFile() throws IOException {
    int[] awkward = " \t,;#=:\"U+0\u0301\u212B😀\uFEFF\n".codePoints().toArray();
    for (int seed = 0; seed < 300; seed++) {
      Random random = RandomText.seeded(seed);
      EditCosts.Builder builder =
          EditCosts.builder().insert(1 + random.nextInt(9)).delete(1 + random.nextInt(1000));
      if (random.nextBoolean()) {
        builder.swap(1 + random.nextInt(9)).substitute(1 + random.nextInt(9));
      }
      for (int pairs = random.nextInt(6); pairs > 0; pairs--) {
        int from = awkward[random.nextInt(awkward.length)];
        int to = random.nextInt(Character.MAX_CODE_POINT + 1);
        builder.pair(from, to == from ? to + 1 : to, 1 + random.nextInt(9));
      }
      assertEquals(builder.build(), parse(builder.build().toString()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "substitute 3\npair é , 1",
        "\uFEFF# OCR\r\n\r\nSubstitute = 3 # dear\r\n  PAIR\te\u0301\t,\t1\r\n",
        "substitute;3;;\n;;;\npair;é;,;1\n",
        "\"substitute\",\"3\",\"\",\"\"\n\"pair\",\"é\",\",\",\"1\"\n",
        "version 1\nsubstitute: 3\nreplace U+00E9 u+002c 1\nreplace , é 1"
      })
  void aFileMeansTheSameHoweverItWasSaved(String file) throws IOException {
    assertEquals(EditCosts.builder().substitute(3).pair('é', ',', 1).build(), parse(file));
  }

  @ParameterizedTest
  @CsvSource({
    "insert 0, from 1 to 1000",
    "insert 1.5, whole number",
    "pair rn m 1, two characters",
    "pair a a 1, no edit",
    "pair U+110000 a 1, U+10FFFF",
    "version 2, not version 2"
  })
  void aMistakeIsReportedByLine(String line, String cause) {
    String message =
        assertThrows(IllegalArgumentException.class, () -> parse("# costs\n\n" + line))
            .getMessage();
    assertTrue(message.startsWith("line 3: ") && message.contains(cause), message);
  }

  @Test
  void anEndlessLineIsRefusedAtOnce() {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 'x';
          }

          @Override
          public int read(byte[] bytes, int from, int length) {
            Arrays.fill(bytes, from, from + length, (byte) 'x');
            return length;
          }
        };
    Reader file = new InputStreamReader(endless, StandardCharsets.UTF_8);
    assertEquals(
        "line 1: longer than 1000 characters",
        assertThrows(IllegalArgumentException.class, () -> EditCosts.parse(file)).getMessage());
  }

  @Test
  void anEditLeadsFromTheQueryToTheTerm() throws IOException {
    EditDistance distance =
        EditDistance.LEVENSHTEIN.withCosts(
            parse("insert 2\ndelete 5\nsubstitute 4\nreplace 0 O 1\nswap 3"));
    assertEquals(2, distance.between("ab", "abc"));
    assertEquals(5, distance.between("abc", "ab"));
    assertEquals(1, distance.between("0K", "OK"));
    assertEquals(4, distance.between("OK", "0K"));
    assertEquals(3, distance.between("ab", "ba"));
  }

  private static EditCosts parse(String file) throws IOException {
    return EditCosts.parse(new StringReader(file));
  }
}
