package io.nearmiss.closs.gram;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;

/**
 * Damages stored bags and searches them. If that fails, then with a {@link CorruptIndexException}
 * that names the file. The input is patches of three bytes: an offset and the new value.
 */
public final class StoredBagsFuzzer {
  private static final String FILE = "_0_NearMiss_0.nmd";

  private static Directory directory;
  private static byte[] sound;

  private StoredBagsFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    byte[] bytes = soundBytes();
    for (ByteBuffer in = ByteBuffer.wrap(input); in.remaining() >= 3; ) {
      bytes[in.getChar() % bytes.length] = in.get();
    }
    isReportedCorrupt(bytes);
  }

  static byte[] soundBytes() throws IOException {
    if (directory == null) {
      directory = BagSample.BIGRAMS.index(BagSection.BIGRAMS);
      try (IndexInput in = directory.openInput(FILE, IOContext.READONCE)) {
        sound = new byte[(int) in.length()];
        in.readBytes(sound, 0, sound.length);
      }
    }
    return sound.clone();
  }

  static boolean isReportedCorrupt(byte[] bytes) throws IOException {
    directory.deleteFile(FILE);
    try (IndexOutput out = directory.createOutput(FILE, IOContext.DEFAULT)) {
      out.writeBytes(bytes, bytes.length);
    }
    try (DirectoryReader reader = DirectoryReader.open(directory)) {
      BagSearcher bags = new BagSearcher(reader, BagSample.FIELD);
      for (String word : BagSample.WORDS) {
        bags.neighborhood(word, 2);
        bags.proximityGraph(word);
      }
      return false;
    } catch (CorruptIndexException e) {
      assertTrue(e.getMessage().contains(FILE), e::getMessage);
      return true;
    }
  }
}
