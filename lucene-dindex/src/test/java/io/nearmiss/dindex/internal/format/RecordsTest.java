package io.nearmiss.dindex.internal.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.RandomText;
import io.nearmiss.dindex.internal.kernel.TermBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.junit.jupiter.api.Test;

class RecordsTest {
  @Test
  void termsAreLoadedWholeHoweverTheyLieInTheFile() throws IOException {
    Random random = RandomText.seeded(1);
    byte[] file = new byte[1 << 18];
    random.nextBytes(file);
    BlockInput in =
        new BlockInput(
            new ByteBuffersIndexInput(
                new ByteBuffersDataInput(List.of(ByteBuffer.wrap(file))), "records"));
    TermBatch batch = new TermBatch();
    for (int round = 0; round < 600; round++) {
      int shift = random.nextInt(3);
      int widestHole = new int[] {1, 100, 600}[round % 3];
      long[] addresses =
          new long[random.nextBoolean() ? TermBatch.CAPACITY : 1 + random.nextInt(63)];
      for (int i = 0, offset = 0; i < addresses.length; i++) {
        // Now and then the next term lies before this one, as that of a shorter length does.
        offset = random.nextInt(40) == 0 ? random.nextInt(1 << 16) : offset;
        offset += Long.BYTES + random.nextInt(widestHole);
        int length = random.nextInt(40);
        addresses[i] = Records.address(offset, length);
        offset += length << shift;
      }
      Records.load(in, addresses, 0, addresses.length, shift, random.nextInt(4) > 0, batch);
      assertEquals(addresses.length, batch.size);
      for (int i = 0; i < addresses.length; i++) {
        int offset = (int) Records.offset(addresses[i]);
        int bytes = Records.length(addresses[i]) << shift;
        assertArrayEquals(
            Arrays.copyOfRange(file, offset, offset + bytes),
            Arrays.copyOfRange(batch.bytes, batch.starts[i], batch.starts[i] + bytes),
            "round " + round + ", term " + i);
      }
    }
  }
}
