package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.search.BitmapAutomaton;
import io.nearmiss.dindex.internal.search.Way;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds each {@link Way} to the plain distance, on random blocks. */
class WaysToCandidatesTest {
  @Test
  void quartersMissNothing() throws IOException {
    check(DIndexSection.FASTEST, 0, 9, 2, Way.QUARTERS);
  }

  @Test
  void halvesOfTheShortestTermsMissNothing() throws IOException {
    check(DIndexSection.FASTEST, 1, 3, 1, Way.QUARTERS);
  }

  @ParameterizedTest
  @CsvSource({"12, 19, 4", "70, 80, 11", "100, 104, 23"})
  void piecesMissNothing(int shortest, int longest, int mostEdits) throws IOException {
    check(DIndexSection.FASTEST, shortest, longest, mostEdits, Way.PIECES);
  }

  @Test
  void bitmapsAreExact() throws IOException {
    check(DIndexSection.FASTEST, 5, 8, BitmapAutomaton.MAX_EDITS, Way.BITMAPS);
  }

  @Test
  void countSplitsAndSketchesMissNothing() throws IOException {
    check(DIndexSection.WITHOUT_PIECES, 14, 16, 6, Way.BUCKETS);
  }

  @Test
  void ballSplitsAndPivotsMissNothing() throws IOException {
    check(DIndexSection.PAPER, 14, 16, 6, Way.BUCKETS);
  }

  private static void check(DIndexSection layout, int shortest, int longest, int mostEdits, Way way)
      throws IOException {
    int matches = 0;
    for (int seed = 0; seed < 16; seed++) {
      Random random = RandomText.seeded(seed);
      RandomText texts = new RandomText(random);
      List<String> values = texts.family(longest < 20 ? 900 : 200, shortest, longest);
      SidecarCodec codec = new SidecarCodec().with(TestIndex.FIELD, layout);
      try (TestIndex index = TestIndex.of(new ByteBuffersDirectory(), codec, values, 1)) {
        SegmentTerms terms =
            SegmentTerms.of(index.reader.leaves().get(0).reader(), TestIndex.FIELD);
        Block block = (Block) terms.await(layout, Deadline.INTERRUPTS).detach().get(0);
        for (int round = 0; round < 32; round++) {
          int edits = random.nextInt(mostEdits + 1);
          String text = texts.edit(texts.pick(values), edits);
          PlainDistance plain = PlainDistance.unit(random.nextBoolean(), false);
          matches += way.check(block, text, edits, plain);
        }
      }
    }
    assertTrue(matches > 300, "only " + matches + " matches were tried");
  }
}
