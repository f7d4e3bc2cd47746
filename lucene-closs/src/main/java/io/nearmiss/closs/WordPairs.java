package io.nearmiss.closs;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** For each word that could be a typo, the common words that are near enough to matter. */
final class WordPairs {
  /** A word that occurs this often is common. */
  static final int COMMON = 3;

  /** Two edits are considered between words of this length or more. */
  private static final int TWO_EDIT_LENGTH = 7;

  /** They need this ratio of counts, doubled for each letter that the centre is short of long. */
  private static final int TWO_EDIT_RATIO = 32;

  private static final int TWO_EDIT_LONG = 10;

  static final int SHORTEST = 4;
  static final int LONGEST = 64;
  static final EditDistance EDITS = EditDistance.LEVENSHTEIN.withTranspositions();

  private static final Tolerance ONE_EDIT = Tolerance.radius(1).measuredBy(EDITS);
  private static final Tolerance TWO_EDITS = Tolerance.radius(2).measuredBy(EDITS);

  private final Vocabulary words;

  /** For each length, the places of commoner neighbours, complemented for those two edits away. */
  private final int[][] neighbors = new int[LONGEST + 1][];

  /** For each word, its range of those. */
  private final int[] starts;

  private final int[] ends;
  private final int[] crowds;
  private final byte[] lengths;

  /** Finds the pairs on a schedule, and is ready when that has run. */
  WordPairs(Vocabulary words, Schedule schedule) throws IOException {
    this.words = words;
    crowds = new int[words.size()];
    lengths = new byte[words.size()];
    starts = new int[words.size()];
    ends = new int[words.size()];
    boolean[] judged = new boolean[words.size()];
    schedule.forEachJob(
        "measuring words",
        words.size(),
        (worker, i) -> {
          lengths[i] = (byte) Math.min(LONGEST + 1, Spelling.length(words.termInPass(i)));
          judged[i] = isJudged(words.term(i));
        });
    schedule.then(() -> joinByLength(placesByLength(), judged, schedule));
  }

  private void joinByLength(int[][] byLength, boolean[] judged, Schedule schedule)
      throws IOException {
    long leastCount = words.counts().min().orElse(0);
    int[] occurring =
        IntStream.rangeClosed(1, LONGEST).filter(i -> byLength[i].length > 0).toArray();
    WordRows[] centres = new WordRows[LONGEST + 1];
    Arrays.setAll(centres, length -> new WordRows(words, length, new int[0]));
    WordRows[] farReaching = centres.clone();
    schedule.forEachPart(
        "indexing words",
        occurring.length,
        (part, own) -> {
          int length = occurring[part];
          centres[length] = rows(length, byLength[length], i -> words.count(i) >= COMMON);
          farReaching[length] =
              rows(
                  length,
                  centres[length].places,
                  i -> reachOfCentre(length, words.count(i), leastCount) == 2);
        });
    int[] judgedLengths = Arrays.stream(occurring).filter(length -> length >= SHORTEST).toArray();
    schedule.forEachPart(
        "finding pairs",
        judgedLengths.length,
        (part, own) -> {
          int length = judgedLengths[part];
          LengthJoin join =
              new LengthJoin(words, rows(length, byLength[length], i -> judged[i]), own);
          for (WordRows near : rowsWithin(1, length, centres)) {
            join.addOneEdit(near);
          }
          if (length >= TWO_EDIT_LENGTH) {
            own.then(() -> join.addTwoEdits(rowsWithin(2, length, farReaching)));
          }
          own.then(() -> neighbors[length] = join.finish(crowds, starts, ends));
        });
  }

  /** The places of the words of each length that is not too long. */
  private int[][] placesByLength() {
    List<IntStream.Builder> places =
        Stream.generate(IntStream::builder).limit(LONGEST + 2).toList();
    for (int i = 0; i < lengths.length; i++) {
      places.get(lengths[i]).add(i);
    }
    return places.stream().limit(LONGEST + 1).map(p -> p.build().toArray()).toArray(int[][]::new);
  }

  private WordRows rows(int length, int[] places, IntPredicate wanted) {
    return new WordRows(words, length, Arrays.stream(places).filter(wanted).toArray());
  }

  private static List<WordRows> rowsWithin(int edits, int length, WordRows[] byLength) {
    return Arrays.asList(byLength).subList(length - edits, Math.min(LONGEST, length + edits) + 1);
  }

  /** Whether a word may be taken for a typo at all. Codes, numbers and addresses never are. */
  static boolean isJudged(String word) {
    int length = 0;
    for (int at = 0; at < word.length(); length++) {
      int next = word.codePointAt(at);
      // Half a surrogate pair is damage, not spelling.
      if (Character.isDigit(next) || Character.getType(next) == Character.SURROGATE) {
        return false;
      }
      at += Character.charCount(next);
    }
    return length >= SHORTEST && length <= LONGEST && !isAddress(word);
  }

  /** Whether a word is a link, a mail address or a path. One slash inside may just mean "or". */
  static boolean isAddress(String word) {
    int slash = word.indexOf('/');
    return word.indexOf('@') >= 0
        || word.indexOf('\\') >= 0
        || word.startsWith("www.")
        || (slash >= 0 && (slash == 0 || slash != word.lastIndexOf('/') || word.indexOf('.') >= 0));
  }

  static boolean isCentre(String word, long count) {
    return count >= COMMON && Spelling.length(word) <= LONGEST;
  }

  /** The most edits that a pair with this word may have. */
  static int reach(String word) {
    return Spelling.length(word) >= TWO_EDIT_LENGTH ? 2 : 1;
  }

  /** The most edits from a centre to its typos, if those have at least some count. */
  static int reachOfCentre(String centre, long count, long leastCount) {
    return reachOfCentre(Spelling.length(centre), count, leastCount);
  }

  private static int reachOfCentre(int length, long count, long leastCount) {
    // Two edits from a short word lie so many others that only a very frequent one can claim any.
    long ratio = (long) TWO_EDIT_RATIO << Math.max(0, TWO_EDIT_LONG - length);
    return length >= TWO_EDIT_LENGTH && count / ratio >= Math.max(1, leastCount) ? 2 : 1;
  }

  static Tolerance within(int edits) {
    return edits == 1 ? ONE_EDIT : TWO_EDITS;
  }

  /** Whether a neighbour of a word has any bearing on it. */
  static boolean matters(String word, long count, Neighbor centre) {
    int edits = centre.distance();
    return isCentre(centre.term(), centre.count())
        && (edits == 1
            || (edits == 2
                && reach(word) == 2
                && reachOfCentre(centre.term(), centre.count(), count) == 2));
  }

  /** Whether the word at a place has a commoner neighbour. */
  boolean hasCentres(int word) {
    return starts[word] < ends[word];
  }

  /** The length of the word at a place, or one more than the longest that is judged. */
  int length(int word) {
    return lengths[word];
  }

  int crowd(int word) {
    return crowds[word];
  }

  /**
   * The surroundings of the word at a place, less the centres that are rarer than asked, and those
   * two edits away that no form of slip fits.
   */
  Surroundings around(int word, long leastCount) {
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
