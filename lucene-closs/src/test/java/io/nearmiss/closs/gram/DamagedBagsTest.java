package io.nearmiss.closs.gram;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Holds damage at every few bytes to the rule of {@link StoredBagsFuzzer}. */
class DamagedBagsTest {
  /** As a vInt, the largest int: no heap can hold an array of that size. */
  private static final byte[] HUGE = {-1, -1, -1, -1, 7};

  @Test
  void aHugeNumberIsCorruptionAndIsNeverAllocated() throws IOException {
    byte[] sound = StoredBagsFuzzer.soundBytes();
    assertFalse(StoredBagsFuzzer.isReportedCorrupt(sound));
    int reported = 0;
    for (int at = 0; at < sound.length - HUGE.length; at += at < 100 ? 1 : 7) {
      byte[] bytes = sound.clone();
      System.arraycopy(HUGE, 0, bytes, at, HUGE.length);
      reported += StoredBagsFuzzer.isReportedCorrupt(bytes) ? 1 : 0;
    }
    assertTrue(reported > 300, "only " + reported + " were noticed");
  }
}
