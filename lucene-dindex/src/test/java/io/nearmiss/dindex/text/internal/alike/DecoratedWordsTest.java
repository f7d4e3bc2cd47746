package io.nearmiss.dindex.text.internal.alike;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.text.Corpus;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Terms;
import org.junit.jupiter.api.Test;

class DecoratedWordsTest {
  private static final int[] PLAIN = "aeos1".codePoints().toArray();
  private static final int[] ANY = "aeos1aeos1äöéßæøœ',-.’中😀\u0301\u0308".codePoints().toArray();

  private static String word(Random random, int[] letters) {
    int[] word =
        random.ints(1 + random.nextInt(4), 0, letters.length).map(i -> letters[i]).toArray();
    return new String(word, 0, word.length);
  }

  private static Corpus corpus(Corpus.Layout layout, List<String> words) throws IOException {
    return new Corpus(
        layout,
        Corpus.STANDARD,
        words,
        word -> List.of(new StringField(Corpus.FIELD, word, Field.Store.NO)));
  }

  private static DecoratedWords decoratedIn(Corpus corpus) throws IOException {
    IndexReader reader = corpus.searcher().getIndexReader();
    return new DecoratedWords(reader.leaves(), Corpus.FIELD, Deadline.INTERRUPTS);
  }

  @Test
  void skippingTheWalkLosesNoLookAlike() throws IOException {
    Random random = new Random(1);
    int withLookAlikes = 0;
    int ruledOut = 0;
    for (Corpus.Layout layout : Corpus.Layout.values()) {
      List<String> words = Stream.generate(() -> word(random, ANY)).limit(400).toList();
      TreeSet<String> sorted = new TreeSet<>(Neighbor.CODE_POINT_ORDER);
      sorted.addAll(words);
      try (Corpus corpus = corpus(layout, words)) {
        DecoratedWords decorated = decoratedIn(corpus);
        SortedWords hinted =
            new SortedWords() {
              @Override
              public String ceiling(String least) {
                return sorted.ceiling(least);
              }

              @Override
              public boolean mayHaveDecorated(String plain) {
                return decorated.mayHave(plain);
              }
            };
        for (int i = 0; i < 3000; i++) {
          String typed = word(random, random.nextBoolean() ? PLAIN : ANY);
          boolean asBeginnings = random.nextInt(4) == 0;
          Set<String> walked = LookAlikes.of(typed, sorted::ceiling, asBeginnings);
          assertEquals(walked, LookAlikes.of(typed, hinted, asBeginnings), typed);
          withLookAlikes += walked.isEmpty() ? 0 : 1;
          ruledOut += decorated.mayHave(typed) ? 0 : 1;
        }
      }
    }
    assertTrue(withLookAlikes > 1000 && ruledOut > 1000, withLookAlikes + " and " + ruledOut);
  }

  @Test
  void aWrappersViewIsNotCachedForTheSegment() throws IOException {
    try (Corpus corpus = corpus(Corpus.Layout.SIDECAR, List.of("u.s.a"));
        Corpus other = corpus(Corpus.Layout.SIDECAR, List.of("tea"))) {
      LeafReader wrapper =
          new FilterLeafReader(corpus.searcher().getLeafContexts().get(0).reader()) {
            @Override
            public Terms terms(String field) throws IOException {
              return other.searcher().getLeafContexts().get(0).reader().terms(field);
            }

            @Override
            public CacheHelper getCoreCacheHelper() {
              return in.getCoreCacheHelper();
            }

            @Override
            public CacheHelper getReaderCacheHelper() {
              return null;
            }
          };
      assertFalse(
          new DecoratedWords(wrapper.leaves(), Corpus.FIELD, Deadline.INTERRUPTS).mayHave("tea"));
      assertTrue(decoratedIn(corpus).mayHave("usa"));
    }
  }

  @Test
  void everyLetterHasTheHashOfEachWayToTypeIt() {
    for (char letter = 0; letter <= Decorations.LAST_LETTER; letter++) {
      for (String typed : Decorations.typedFor(letter)) {
        assertEquals(
            Decorations.plainHash("x" + letter + "y"),
            Decorations.plainHash("x" + typed + "y"),
            letter + " as " + typed);
      }
    }
  }

  @Test
  void nothingIsRuledOutUntilALargeSegmentIsBuiltOrWhereItDoesNotFit() throws IOException {
    List<String> words = IntStream.range(0, 2000).mapToObj(i -> "café" + i).toList();
    for (long capacity : new long[] {1 << 20, 1000}) {
      try (Corpus corpus = corpus(Corpus.Layout.SIDECAR, words)) {
        Queue<Runnable> builds = new ArrayDeque<>();
        SidecarCache cache = new SidecarCache(capacity);
        cache.setExecutor(builds::add);
        cache.serve(corpus.searcher().getIndexReader());
        assertTrue(decoratedIn(corpus).mayHave("tea"));
        builds.remove().run();
        assertEquals(capacity == 1000, decoratedIn(corpus).mayHave("tea"));
        assertTrue(decoratedIn(corpus).mayHave("cafe7"));
        assertFalse(cache.size() > capacity);
      }
    }
  }
}
