package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on an index that stock Lucene wrote. */
class ExistingIndexCommandsTest {
  @TempDir Path folder;
  private Path index;
  private Path out;

  @BeforeEach
  void writeIndex() throws IOException {
    index = folder.resolve("index");
    out = folder.resolve("out");
    var config =
        new IndexWriterConfig().setSoftDeletesField("gone").setMergePolicy(NoMergePolicy.INSTANCE);
    try (Directory directory = FSDirectory.open(index);
        IndexWriter writer = new IndexWriter(directory, config)) {
      writer.addDocument(product("1", "Copper kettle", "Acme", 5));
      writer.addDocument(product("2", "Steel kattle", "Acne", 7));
      writer.commit();
      writer.softUpdateDocument(
          new Term("id", "2"),
          product("2", "Steel kettle", "Acme", 7),
          new NumericDocValuesField("gone", 1));
    }
  }

  private static List<IndexableField> product(String id, String title, String brand, long sold) {
    return List.of(
        new StringField("id", id, Store.NO),
        new TextField("title", title, Store.YES),
        new StoredField("brand", brand),
        new StoredField("size", 1),
        new StoredField("size", 2.5),
        new NumericDocValuesField("sold", sold));
  }

  @Test
  void softDeletedDocumentsCountAsDeleted() {
    Run.of("search", index, "kittle", "--field", "title").assertRows("kittle|1|kettle|2");
  }

  @Test
  void aNumericFieldCanGiveTheCounts() {
    Run.of("search", index, "kittle", "--field", "title", "--counts", "sold")
        .assertRows("kittle|1|kettle|12");
    Run.of("search", index, "kittle", "--field", "title", "--counts", "id")
        .assertRefused("numeric");
  }

  @Test
  void wholeStoredValuesAreSearchedOnRequestOrWhenThereAreNoTerms() {
    Run.of("search", index, "Coper kettle", "--field", "title", "--stored")
        .assertRows("Coper kettle|1|Copper kettle|1");
    Run.of("search", index, "Akme", "--field", "brand").assertRows("Akme|1|Acme|2");
    Run.of("join", index, "--field", "title", "--stored", "--words", "--radius", 1)
        .assertRows("Copper kettle|Steel kettle|1");
  }

  @Test
  void documentsShowOnlyWhatIsStored() {
    assertEquals(
        List.of(
            "{\"query\":\"stel\",\"distance\":1,\"match\":\"steel\",\"title\":\"Steel kettle\",\"brand\":\"Acme\",\"size\":[1,2.5]}"),
        Run.of("search", index, "stel", "--field", "title", "--documents", "--format", "json")
            .lines());
  }

  @Test
  void aFieldMustBeNamedAndSearchable() throws IOException {
    Run.of("search", index, "a").assertRefused("--field", "id, title");
    Run.of("search", index, "a", "--field", "titel").assertRefused("no field \"titel\"", "title");
    Run.of("search", index, "a", "--field", "sold").assertRefused("sold");
    Run.of("search", index, "a", "--field", "id", "--stored").assertRefused("id", "stored");
    Run.of("search", Files.createDirectory(out), "a").assertRefused("no", "index");
  }

  @Test
  void enrichingAgainKeepsEveryKindOfSection() {
    Path again = folder.resolve("again");
    Run.of("enrich", index, out, "--field", "title", "--bags", "--words").succeeded();
    Run.of("enrich", out, again, "--field", "id").succeeded();
    assertEquals(List.of("id", "title", "title", "title"), fieldsWithSections(again));
  }

  @Test
  void enrichAddsSideCarsAndStripRemovesThem() {
    Run enrich =
        Run.of("enrich", index, out, "--field", "title", "--stored-into", "whole", "--bags");
    assertEquals(
        "copied 2 documents to " + out + ", with a D-index on title, whole",
        enrich.succeeded().err().strip());
    Run.of("search", out, "Coper kettle", "--field", "whole")
        .assertRows("Coper kettle|1|Copper kettle|1");
    Run.of("search", out, "kittle", "--field", "title").assertRows("kittle|1|kettle|2");
    assertEquals(List.of("title", "title", "whole", "whole"), fieldsWithSections(out));

    Path stock = folder.resolve("stock");
    assertEquals(
        "copied 2 documents to " + stock + ", without side-cars",
        Run.of("strip", out, stock).succeeded().err().strip());
    assertEquals(List.of(), fieldsWithSections(stock));
    Run.of("search", stock, "kittle", "--field", "title").assertRows("kittle|1|kettle|2");
  }

  @Test
  void enrichAddsCanonicalTerms() {
    Path words = folder.resolve("words");
    Run.piping(
            "lighthouse keeper\n".repeat(500) + "lighthuose keeper\n",
            "index",
            "-",
            words,
            "--tokens")
        .succeeded();
    Run enrich = Run.of("enrich", words, out, "--field", "value", "--canonical-into", "fixed");
    assertTrue(enrich.succeeded().err().contains("on value and canonical terms in fixed"));
    Run.of("search", out, "lighthouse", "--field", "fixed")
        .assertRows("lighthouse|0|lighthouse|501");
  }

  @Test
  void aValueTooLongForATermStopsEnrichOrIsSkipped() throws IOException {
    Path file = Run.write(folder, "a.csv", "id,note", "1,short", "2," + "x".repeat(40_000));
    Path notes = folder.resolve("notes");
    Run.of("index", file, notes, "--column", "id").succeeded();
    Run.of("enrich", notes, out, "--field", "note", "--stored-into", "whole")
        .assertRefused("--skip-long-values");
    assertFalse(Files.exists(out));
    Run skipping =
        Run.of(
            "enrich",
            notes,
            out,
            "--field",
            "note",
            "--stored-into",
            "whole",
            "--skip-long-values");
    assertTrue(skipping.succeeded().err().strip().endsWith("; values left out as too long: 1"));
  }

  @Test
  void wrongCallsOfEnrichLeaveNothing() {
    Run.of("enrich", index, out).assertRefused("--field");
    Run.of("enrich", index, out, "--field", "brand").assertRefused("--stored-into");
    Run.of("enrich", index, out, "--field", "title", "--stored-into", "id").assertRefused("id");
    Run.of("enrich", index, index, "--field", "title").assertRefused("only read");
    Run.of("enrich", index, folder, "--field", "title").assertRefused("not empty");
    assertFalse(Files.exists(out));
  }

  @Test
  void infoFindsDamageOnRequest() throws IOException {
    Path words = folder.resolve("words");
    Run.of("index", Run.ROOT.resolve("examples/data/cities.csv"), words, "--column", "city")
        .succeeded();
    assertTrue(Run.of("info", words, "--verify").succeeded().err().contains("all correct"));
    Path largest;
    try (Stream<Path> files = Files.list(words)) {
      largest = files.max(Comparator.comparingLong(file -> file.toFile().length())).orElseThrow();
    }
    byte[] bytes = Files.readAllBytes(largest);
    bytes[bytes.length / 2] ^= 1;
    Files.write(largest, bytes);
    Run.of("info", words, "--verify").assertRefused("damaged", largest.getFileName().toString());
  }

  private static List<String> fieldsWithSections(Path index) {
    return Run.of("info", index).rows().stream()
        .filter(row -> !row.endsWith("|"))
        .map(row -> row.substring(0, row.indexOf('|')))
        .sorted()
        .toList();
  }
}
