package io.nearmiss.sidecar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
  private Directory directory;

  private byte[] soundBytesOf(String file) throws IOException {
    directory = Indexes.inMemory(Indexes.CODEC.withTermsPerBlock(10), 30);
    assertEquals(30, openAndVerify());
    try (IndexInput in = directory.openInput(file, IOContext.DEFAULT)) {
      byte[] bytes = new byte[(int) in.length()];
      in.readBytes(bytes, 0, bytes.length);
      return bytes;
    }
  }

  private int openAndVerify() throws IOException {
    try (DirectoryReader reader = DirectoryReader.open(directory)) {
      Indexes.only(reader).checkIntegrity();
      return reader.numDocs();
    }
  }

  private void assertCaught(String file, byte[] damaged, String how) throws IOException {
    directory.deleteFile(file);
    try (IndexOutput out = directory.createOutput(file, IOContext.DEFAULT)) {
      out.writeBytes(damaged, damaged.length);
    }
    assertThrows(CorruptIndexException.class, this::openAndVerify, how);
  }

  @ParameterizedTest
  @ValueSource(strings = {"_0_NearMiss_0.nmd", "_0_NearMiss_0.nmm"})
  void everyTruncationIsCorruption(String file) throws IOException {
    byte[] sound = soundBytesOf(file);
    for (int length = 0; length < sound.length; length++) {
      assertCaught(file, Arrays.copyOf(sound, length), "cut to " + length);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"_0_NearMiss_0.nmd", "_0_NearMiss_0.nmm"})
  void aThousandFlipsThatReachEveryByteAreCorruption(String file) throws IOException {
    byte[] sound = soundBytesOf(file);
    Random random = new Random(5);
    for (int flip = 0; flip < Math.max(1000, sound.length); flip++) {
      byte[] damaged = sound.clone();
      damaged[flip % sound.length] ^= (byte) (1 + random.nextInt(255));
      assertCaught(file, damaged, "flip " + flip);
    }
  }
}
