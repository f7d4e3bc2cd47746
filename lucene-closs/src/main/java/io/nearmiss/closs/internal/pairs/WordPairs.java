package io.nearmiss.closs.internal.pairs;

import io.nearmiss.closs.internal.schedule.Schedule;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For each word of a vocabulary that could be a typo, the centres within {@link PairLimits}. Words
 * of each length are joined with those of nearby lengths by a {@link LengthJoin}, and lengths are
 * independent, so threads share them.
 *
 * @lucene.internal
 */
public final class WordPairs {
  private final TermTable words;

  /** For each length, the ords of its words' more frequent centres: ~ord if two edits away. */
  private final int[][] neighbors = new int[PairLimits.LONGEST + 1][];

  /** By a word's ord, where its centres start and end in its length's array. */
  private final int[] starts;

  private final int[] ends;
  private final int[] crowds;
  private final byte[] lengths;

  /** Finds the pairs on a schedule, and is ready when that has run. */
  public WordPairs(TermTable words, Schedule schedule) throws IOException {
    this.words = words;
    crowds = new int[words.size()];
    lengths = new byte[words.size()];
    starts = new int[words.size()];
    ends = new int[words.size()];
    boolean[] mayBeTypo = new boolean[words.size()];
    schedule.forEachJob(
        "measuring words",
        words.size(),
        (worker, i) -> {
          lengths[i] =
              (byte) Math.min(PairLimits.LONGEST + 1, ValueForms.length(words.termInPass(i)));
          mayBeTypo[i] = PairLimits.mayBeTypo(words.term(i));
        });
    schedule.then(() -> joinByLength(ordsByLength(), mayBeTypo, schedule));
  }

  private void joinByLength(int[][] byLength, boolean[] mayBeTypo, Schedule schedule)
      throws IOException {
    long leastCount = words.counts().min().orElse(0);
    int[] occurring =
        IntStream.rangeClosed(1, PairLimits.LONGEST).filter(i -> byLength[i].length > 0).toArray();
    WordRows[] centres = new WordRows[PairLimits.LONGEST + 1];
    Arrays.setAll(centres, length -> new WordRows(words, length, new int[0]));
    WordRows[] twoEditCentres = centres.clone();
    schedule.forEachPart(
        "indexing words",
        occurring.length,
        (part, own) -> {
          int length = occurring[part];
          centres[length] =
              rows(length, byLength[length], i -> words.count(i) >= PairLimits.COMMON);
          twoEditCentres[length] =
              rows(
                  length,
                  centres[length].ords,
                  i -> PairLimits.editsFromCentre(length, words.count(i), leastCount) == 2);
        });
    int[] typoLengths =
        Arrays.stream(occurring).filter(length -> length >= PairLimits.SHORTEST).toArray();
    schedule.forEachPart(
        "finding pairs",
        typoLengths.length,
        (part, own) -> {
          int length = typoLengths[part];
          LengthJoin join =
              new LengthJoin(words, rows(length, byLength[length], i -> mayBeTypo[i]), own);
          for (WordRows near : rowsWithin(1, length, centres)) {
            join.addOneEdit(near);
          }
          if (length >= PairLimits.TWO_EDIT_LENGTH) {
            own.then(() -> join.addTwoEdits(rowsWithin(2, length, twoEditCentres)));
          }
          own.then(() -> neighbors[length] = join.finish(crowds, starts, ends));
        });
  }

  /** The ords of the words of each length that is not too long. */
  private int[][] ordsByLength() {
    List<IntStream.Builder> ords =
        Stream.generate(IntStream::builder).limit(PairLimits.LONGEST + 2).toList();
    for (int i = 0; i < lengths.length; i++) {
      ords.get(lengths[i]).add(i);
    }
    return ords.stream()
        .limit(PairLimits.LONGEST + 1)
        .map(p -> p.build().toArray())
        .toArray(int[][]::new);
  }

  private WordRows rows(int length, int[] ords, IntPredicate wanted) {
    return new WordRows(words, length, Arrays.stream(ords).filter(wanted).toArray());
  }

  private static List<WordRows> rowsWithin(int edits, int length, WordRows[] byLength) {
    return Arrays.asList(byLength)
        .subList(length - edits, Math.min(PairLimits.LONGEST, length + edits) + 1);
  }

  /** Whether the word at an ord has a commoner neighbour. */
  public boolean hasCentres(int word) {
    return starts[word] < ends[word];
  }

  /** The length of the word at an ord, or one more than the longest that counts. */
  public int length(int word) {
    return lengths[word];
  }

  /** The number of common words one edit from the word at an ord. */
  public int crowd(int word) {
    return crowds[word];
  }

  /**
   * The surroundings of the word at an ord, without centres rarer than a count. Centres two edits
   * away are there only if letters were moved, dropped or doubled.
   */
  public Surroundings around(int word, long leastCount) {
    List<Neighbor> commoner = new ArrayList<>();
    for (int i = starts[word]; i < ends[word]; i++) {
      int near = neighbors[lengths[word]][i];
      int centre = near < 0 ? ~near : near;
      if (words.count(centre) >= leastCount) {
        commoner.add(new Neighbor(words.term(centre), near < 0 ? 2 : 1, words.count(centre)));
      }
    }
    return new Surroundings(crowds[word], commoner);
  }
}
