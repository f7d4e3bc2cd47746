package io.nearmiss.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RowFileTest {
  private static final List<String> PIECES =
      List.of("a", "é", "😀", " ", ",", ";", "|", "\"", "\n");

  @Test
  void randomTablesGiveBackTheirCellsAndTheirText() throws IOException {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      String separator = List.of(",", ";", "\t", "|").get(random.nextInt(4));
      String ending = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
      StringBuilder text = new StringBuilder(random.nextBoolean() ? "A title" + ending : "");
      text.append(String.join(separator, "id", "name", "note")).append(ending);
      List<List<String>> written = new ArrayList<>();
      for (int id = random.nextInt(seed % 50 == 0 ? 9000 : 20); id > 0; id--) {
        List<String> cells = List.of(String.valueOf(id), cell(random), cell(random));
        written.add(cells);
        text.append(
            cells.stream()
                .map(cell -> quoted(cell, separator, ending))
                .collect(Collectors.joining(separator)));
        text.append(ending.repeat(1 + random.nextInt(2)));
      }

      List<List<String>> read = new ArrayList<>();
      StringBuilder copy = new StringBuilder();
      var in = new ByteArrayInputStream(text.toString().getBytes(UTF_8));
      var options = ReadOptions.DEFAULT;
      try (RowFile file = RowFile.open(Input.of("-", in), options, "name", null)) {
        for (Row row = file.next(); row != null; row = file.next()) {
          copy.append(row.text());
          if (!row.cells().isEmpty()) {
            read.add(row.cells());
          }
        }
      }
      assertEquals(written, read, "seed " + seed);
      assertEquals(text.toString(), copy.toString(), "seed " + seed);
    }
  }

  private static String cell(Random random) {
    return random
        .ints(random.nextInt(6), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  private static String quoted(String cell, String separator, String ending) {
    boolean needed = cell.contains(separator) || cell.contains("\"") || cell.contains("\n");
    return needed ? '"' + cell.replace("\"", "\"\"").replace("\n", ending) + '"' : cell;
  }
}
