package io.nearmiss.closs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Reads the data sets in the folder that the property {@code nearmiss.data} names. */
final class RealData {
  private RealData() {}

  static List<String[]> rows(String name) throws IOException {
    try (InputStream file =
            Files.newInputStream(Path.of(System.getProperty("nearmiss.data"), name));
        InputStream in = name.endsWith(".gz") ? new GZIPInputStream(file) : file) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return text.lines().map(line -> line.split("\t", -1)).toList();
    }
  }

  static Vocabulary counted(List<String[]> rows, int countColumn) {
    Vocabulary.Builder terms = Vocabulary.builder();
    rows.forEach(row -> terms.add(row[0], Long.parseLong(row[countColumn])));
    return terms.build();
  }
}
