package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.schedule.Schedule;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The runs of five characters in a vocabulary's common words, with each end of a word as one more
 * character. Real words are built of runs that other words have too, and typos often are not: no
 * English word has the {@code lmeon} of a misspelled lemon.
 *
 * <p>Runs are kept as sorted 64-bit hashes, in parts that are sorted independently.
 */
final class LetterRuns {
  private static final int RUN = 5;
  private static final int PART_BITS = 8;

  /** Hashes in rising order, by their highest bits. One that occurs repeatedly stands twice. */
  private final long[][] parts = new long[1 << PART_BITS][];

  /** Collects the runs on a schedule, and is ready when that has run. */
  LetterRuns(TermTable words, Schedule schedule) throws IOException {
    List<Parts> found = schedule.onePerWorker(Parts::new);
    schedule.forEachJob(
        "collecting runs of letters",
        words.size(),
        (worker, i) -> {
          if (PairLimits.mayBeCentre(words.termInPass(i), words.count(i))) {
            found.get(worker).addRunsOf(ValueForms.codePoints(words.term(i)));
          }
        });
    schedule.forEachPart(
        "sorting runs of letters",
        parts.length,
        (i, own) ->
            parts[i] = atMostTwice(found.stream().flatMapToLong(some -> some.get(i)).toArray()));
  }

  /** The runs that one worker has found. */
  private static final class Parts {
    private final long[][] runs = new long[1 << PART_BITS][0];
    private final int[] sizes = new int[runs.length];

    void addRunsOf(int[] word) {
      for (int from = -1; from + RUN <= word.length + 1; from++) {
        long run = hash(word, from);
        int part = partOf(run);
        if (sizes[part] == runs[part].length) {
          runs[part] = Arrays.copyOf(runs[part], 2 * sizes[part] + 1);
        }
        runs[part][sizes[part]++] = run;
      }
    }

    LongStream get(int part) {
      return Arrays.stream(runs[part], 0, sizes[part]);
    }
  }

  private static int partOf(long run) {
    return (int) (run >>> (Long.SIZE - PART_BITS));
  }

  private static long[] atMostTwice(long[] runs) {
    Arrays.sort(runs);
    int kept = 0;
    for (long run : runs) {
      if (kept < 2 || runs[kept - 2] != run) {
        runs[kept++] = run;
      }
    }
    return Arrays.copyOf(runs, kept);
  }

  /** Whether a slip leaves a run that no other common word has. */
  boolean isNovel(String text, long count, Slip slip) {
    int[] word = ValueForms.codePoints(text);
    int last = Math.min(word.length + 1 - RUN, slip.end - 1);
    for (int from = Math.max(-1, slip.start + 1 - RUN); from <= last; from++) {
      long run = hash(word, from);
      long[] runs = parts[partOf(run)];
      int at = Arrays.binarySearch(runs, run);
      // A common word's own runs are in the table, so there another word must have added them too.
      if (at < 0 || (count >= PairLimits.COMMON && !isRepeated(runs, at))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isRepeated(long[] runs, int at) {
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
