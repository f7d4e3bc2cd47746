package io.nearmiss.closs;

import io.nearmiss.sidecar.Checkpoint;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.LongStream;

/** The runs of five characters in a vocabulary's common words, counting a word's ends as two. */
final class LetterRuns {
  private static final int RUN = 5;

  /** Hashes in rising order, repeats kept. */
  private final long[] runs;

  LetterRuns(Vocabulary words) throws IOException {
    LongStream.Builder all = LongStream.builder();
    for (int i = 0; i < words.size(); i++) {
      if (WordPairs.isCentre(words.term(i), words.count(i))) {
        Checkpoint.INTERRUPTS.check();
        int[] word = Slip.codePoints(words.term(i));
        for (int from = -1; from + RUN <= word.length + 1; from++) {
          all.add(hash(word, from));
        }
      }
    }
    runs = all.build().toArray();
    Arrays.sort(runs);
  }

  /** Whether a slip leaves a run that no other common word has. */
  boolean isNovel(String text, long count, Slip slip) {
    int[] word = Slip.codePoints(text);
    int last = Math.min(word.length + 1 - RUN, slip.end - 1);
    for (int from = Math.max(-1, slip.start + 1 - RUN); from <= last; from++) {
      int at = Arrays.binarySearch(runs, hash(word, from));
      if (at < 0 || (count >= WordPairs.COMMON && !isRepeated(at))) {
        return true;
      }
    }
    return false;
  }

  private boolean isRepeated(int at) {
    return (at > 0 && runs[at - 1] == runs[at])
        || (at + 1 < runs.length && runs[at + 1] == runs[at]);
  }

  private static long hash(int[] word, int from) {
    long hash = 0;
    for (int i = from; i < from + RUN; i++) {
      hash = (hash + (i < 0 || i == word.length ? -1 : word[i])) * 0x9E3779B97F4A7C15L;
    }
    return hash;
  }
}
