package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexCommandTest {
  @TempDir Path folder;

  @Test
  void aPlainFileBecomesOneSegmentWithItsValuesAsTerms() throws IOException {
    Path index = folder.resolve("new/index");
    assertEquals(new Run(0, "", ""), Run.piping("b \nA\n\nb \n", "index", "-", index));
    try (Directory directory = FSDirectory.open(index);
        DirectoryReader reader = DirectoryReader.open(directory)) {
      List<String> terms = new ArrayList<>();
      for (TermsEnum all = MultiTerms.getTerms(reader, "value").iterator(); all.next() != null; ) {
        terms.add(all.term().utf8ToString());
      }
      assertEquals(List.of("A", "b "), terms);
      assertEquals(1, reader.leaves().size());
      assertEquals(3, reader.numDocs());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fastest", "compact", "paper"})
  void everyLayoutGivesTheSameMatches(String layout) {
    Path index = folder.resolve("index");
    Run.piping("lighthouse keeper\nbeekeeper\n", "index", "-", index, "--layout", layout)
        .succeeded();
    Run.of("search", index, "lihthose keper", "--radius", 3)
        .assertRows("lihthose keper|3|lighthouse keeper|1");
  }

  @Test
  void anIndexTreatsQueriesAsItTreatedValues() throws IOException {
    Path file = Run.write(folder, "a.csv", "id,City,n", "1,Zürich,5", "2,ZÜRICH,7", "3,Zürich,4");
    Path index = folder.resolve("index");
    Run.of("index", file, index, "--column", "city", "--counts", "n", "--ignore-case").succeeded();
    Run.of("search", index, "zu\u0308rich", "--radius", 0)
        .assertRows("zürich|0|Zürich|9", "zürich|0|ZÜRICH|7");
    Run.of("search", index, "ZÜRICH", "--field", "city", "--nearest", 1)
        .assertRows("ZÜRICH|0|Zürich|9");
    Run.of("search", index, "a", "--ignore-accents").assertRefused("without --ignore-accents");
    Run.of("search", index, "a", "--field", "town")
        .assertRefused("no field \"town\"", "id, City, n");
  }

  @Test
  void columnNamesAFieldUnlessTheQueriesTableNeedsIt() throws IOException {
    Path file = Run.write(folder, "a.csv", "name,city,n", "Ann,Oslo,5");
    Path queries = Run.write(folder, "queries.csv", "id,wanted", "1,Anne");
    Path index = folder.resolve("index");
    Run.of("index", file, index, "--column", 1, "--counts", 3).succeeded();
    Run.of("search", index, "Anne", "--column", 1, "--counts", 3).assertRows("Anne|1|Ann|5");
    Run.of("search", index, "Olso", "--column", "city").assertRows("Olso|2|Oslo|5");
    Run.of("search", index, "--queries", queries, "--column", "wanted").assertRows("Anne|1|Ann|5");
    Run.of("join", queries, index, "--column", "wanted", "--radius", 1).assertRows("Anne|Ann|1");
  }

  @Test
  void anEmptyFileMakesAnEmptyIndex() {
    Path index = folder.resolve("index");
    Run.piping("", "index", "-", index).succeeded();
    Run.of("search", index, "a").assertRows();
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    Path kept = Run.write(folder, "kept.txt", "a");
    Run.of("index", kept, folder).assertRefused("not empty");
    Run.of("index", kept, kept).assertRefused("not a directory");
    assertEquals(List.of("a"), Files.readAllLines(kept));
  }

  @Test
  void badInputLeavesNothingBehind() {
    Path index = folder.resolve("index");
    Run.piping("a\n" + "é".repeat(16_384), "index", "-", index)
        .assertRefused("line 2", "32,766 bytes");
    assertFalse(Files.exists(index));
    Run.piping("a\n" + "é".repeat(16_383), "index", "-", index).succeeded();
  }
}
