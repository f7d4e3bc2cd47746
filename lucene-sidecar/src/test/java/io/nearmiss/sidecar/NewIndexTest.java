package io.nearmiss.sidecar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NewIndexTest {
  @TempDir Path temp;

  private static void addOne(IndexWriter writer) throws IOException {
    writer.addDocument(List.of(new StoredField("name", "kettle")));
  }

  private static void write(Path target) throws IOException {
    NewIndex.write(target, new IndexWriterConfig(), NewIndexTest::addOne);
  }

  private static void assertWholeAndTidy(Path target) throws IOException {
    try (Directory directory = FSDirectory.open(target);
        DirectoryReader reader = DirectoryReader.open(directory)) {
      assertEquals(1, reader.numDocs());
      assertEquals(
          reader.getIndexCommit().getFileNames().stream().sorted().toList(),
          List.of(directory.listAll()));
    }
  }

  private static String refusal(Path target) {
    return assertThrows(IllegalArgumentException.class, () -> write(target)).getMessage();
  }

  /** What a run leaves when it is killed after moving one file up. */
  private Path killedRun() throws IOException {
    Path staged = Files.createDirectories(temp.resolve(".nearmiss-unfinished/index"));
    Files.writeString(staged.resolve("_7.si"), "half");
    Files.write(staged.resolveSibling("moving"), List.of("_7.cfs", "_7.si"));
    return Files.writeString(temp.resolve("_7.cfs"), "half");
  }

  @Test
  void makesMissingDirectoriesAndLeavesOnlyTheIndex() throws IOException {
    write(temp.resolve("a/b"));
    assertWholeAndTidy(temp.resolve("a/b"));
  }

  @Test
  void writesThroughALinkToAnEmptyDirectory() throws IOException {
    Path real = Files.createDirectory(temp.resolve("real"));
    write(Files.createSymbolicLink(temp.resolve("link"), real));
    assertWholeAndTidy(real);
  }

  @Test
  void aFinishedIndexOrAFileIsNeverOverwritten() throws IOException {
    write(temp.resolve("index"));
    assertTrue(refusal(temp.resolve("index")).contains("is not empty"));
    assertWholeAndTidy(temp.resolve("index"));
    assertTrue(refusal(Files.createFile(temp.resolve("file"))).contains("is not a directory"));
  }

  @Test
  void leftOversOfAKilledRunAreReplaced() throws IOException {
    killedRun();
    write(temp);
    assertWholeAndTidy(temp);
  }

  @Test
  void aUsersFileAmongLeftOversIsKeptEvenIfNamedLikeLucenes() throws IOException {
    Path leftOver = killedRun();
    Path notes = Files.writeString(temp.resolve("_notes.txt"), "mine");
    assertTrue(refusal(temp).contains("_notes.txt"));
    assertTrue(Files.exists(notes) && Files.exists(leftOver));
  }

  @Test
  void aFailureRemovesWhatTheRunMadeAndNoMore() {
    assertThrows(
        IOException.class,
        () ->
            NewIndex.write(
                temp.resolve("a/b"),
                new IndexWriterConfig(),
                writer -> {
                  addOne(writer);
                  writer.commit();
                  throw new IOException("the input broke off");
                }));
    assertEquals(List.of(), List.of(temp.toFile().list()));
  }

  @Test
  void whileARunLastsItsDirectoryDoesNotOpenAndASecondRunIsRefused() throws IOException {
    NewIndex.write(
        temp,
        new IndexWriterConfig(),
        writer -> {
          addOne(writer);
          writer.commit();
          try (Directory directory = FSDirectory.open(temp)) {
            assertFalse(DirectoryReader.indexExists(directory));
          }
          assertTrue(refusal(temp).contains("another run"));
        });
    assertWholeAndTidy(temp);
  }
}
