package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.store.NIOFSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds seeded damage to the rule of {@link SidecarFuzzer}. */
class DamagedBlockTest {
  private static final String FILE = SidecarFuzzer.DATA_FILE;

  /** As a vInt, the largest int: no heap can hold an array of that size. */
  private static final byte[] HUGE = {-1, -1, -1, -1, 7};

  @ParameterizedTest
  @EnumSource(names = {"PAPER_TWO_BYTES", "WORDS", "WITHOUT_PIECES"})
  void aHugeNumberIsNeverAllocated(StructureSample sample) throws IOException {
    SidecarFuzzer.Subject subject = SidecarFuzzer.subject(sample);
    int length = subject.bytes(FILE).length;
    int reported = 0;
    // Texts come first in a block, and its metadata last.
    for (int at = 0; at < length - HUGE.length; at += at < 100 || at > length - 400 ? 1 : 37) {
      byte[] bytes = subject.bytes(FILE);
      System.arraycopy(HUGE, 0, bytes, at, HUGE.length);
      reported += subject.isReportedCorrupt(new ByteBuffersDirectory(), FILE, bytes) ? 1 : 0;
    }
    assertTrue(reported > 100, "only " + reported + " were noticed");
  }

  /** Each kind of directory has its own exceptions for a read out of bounds. */
  @ParameterizedTest
  @EnumSource(names = {"ONE_BYTE", "DNA", "PAPER", "WORDS"})
  void randomDamageIsCorruptionInEveryDirectory(StructureSample sample, @TempDir Path path)
      throws IOException {
    SidecarFuzzer.Subject subject = SidecarFuzzer.subject(sample);
    Random random = RandomText.seeded(3);
    for (Directory directory :
        new Directory[] {
          new ByteBuffersDirectory(), new MMapDirectory(path), new NIOFSDirectory(path)
        }) {
      try (directory) {
        assertFalse(subject.isReportedCorrupt(directory, FILE, subject.bytes(FILE)));
        int reported = 0;
        for (int round = 0; round < 40; round++) {
          byte[] bytes = subject.bytes(FILE);
          byte[] noise = new byte[1 << random.nextInt(13)];
          random.nextBytes(noise);
          int at = random.nextInt(bytes.length >> random.nextInt(8));
          at = Math.max(0, bytes.length - noise.length - at);
          System.arraycopy(noise, 0, bytes, at, noise.length);
          reported += subject.isReportedCorrupt(directory, FILE, bytes) ? 1 : 0;
        }
        assertTrue(reported > 3, "only " + reported + " were noticed");
      }
    }
  }

  @Test
  void theApplicationsOwnExceptionIsNotTakenForDamage() throws IOException {
    RuntimeException own = new IndexOutOfBoundsException();
    try (TestIndex index = TestIndex.of("receive")) {
      TermSearcher searcher = index.searcher();
      assertSame(
          own,
          assertThrows(
              RuntimeException.class,
              () ->
                  searcher.forEachWithin(
                      "recieve",
                      Tolerance.radius(2),
                      near -> {
                        throw own;
                      })));
    }
  }
}
