package io.nearmiss.closs;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For each word that could be a typo, the common words that are near enough to matter. The search
 * starts from the common words, which are the fewer, in a D-index of the others.
 */
final class WordPairs {
  /** A word that occurs this often is common. */
  static final int COMMON = 3;

  /** Two edits are considered between words of this length or more. */
  private static final int TWO_EDIT_LENGTH = 7;

  /** They need this ratio of counts, doubled for each letter that the centre is short of long. */
  private static final int TWO_EDIT_RATIO = 32;

  private static final int TWO_EDIT_LONG = 10;

  static final int SHORTEST = 4;
  private static final int LONGEST = 64;
  static final EditDistance EDITS = EditDistance.LEVENSHTEIN.withTranspositions();

  private static final Tolerance ONE_EDIT = Tolerance.radius(1).measuredBy(EDITS);
  private static final Tolerance TWO_EDITS = Tolerance.radius(2).measuredBy(EDITS);
  private static final int SMALLEST_BAND = 10_000;
  private static final int MOST_BANDS = 16;
  private static final int[] NONE = {};

  private final Vocabulary words;
  private final long leastCount;

  /** For each word, its commoner neighbours' places, complemented for those two edits away. */
  private final int[][] neighbors;

  private final AtomicIntegerArray crowds;

  WordPairs(Vocabulary words, Workers workers) throws IOException {
    this.words = words;
    crowds = new AtomicIntegerArray(words.size());
    leastCount = words.counts().min().orElse(0);
    int[] centres = byLength(i -> isCentre(words.term(i), words.count(i)));
    int[][] found = centres.length == 0 ? new int[0][] : search(centres, workers);
    int[] unfilled = new int[words.size()];
    for (int[] ofCentre : found) {
      for (int word : ofCentre) {
        unfilled[word < 0 ? ~word : word]++;
      }
    }
    neighbors = new int[words.size()][];
    Arrays.setAll(neighbors, word -> unfilled[word] == 0 ? NONE : new int[unfilled[word]]);
    for (int i = 0; i < centres.length; i++) {
      for (int near : found[i]) {
        int word = near < 0 ? ~near : near;
        neighbors[word][--unfilled[word]] = near < 0 ? ~centres[i] : centres[i];
      }
    }
  }

  /** Whether a word may be taken for a typo at all. Codes and numbers never are. */
  static boolean isJudged(String word) {
    int length = 0;
    for (int at = 0; at < word.length(); length++) {
      int next = word.codePointAt(at);
      // Half a surrogate pair would come back from the index as another character.
      if (Character.isDigit(next) || Character.getType(next) == Character.SURROGATE) {
        return false;
      }
      at += Character.charCount(next);
    }
    return length >= SHORTEST && length <= LONGEST;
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
    int length = Spelling.length(centre);
    // Two edits from a short word lie so many others that only a very frequent one can claim any.
    long ratio = (long) TWO_EDIT_RATIO << Math.max(0, TWO_EDIT_LONG - length);
    return count / ratio >= Math.max(1, leastCount) ? reach(centre) : 1;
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

  /** The surroundings of the word at a place. */
  Surroundings around(int word) {
    List<Neighbor> commoner = new ArrayList<>(neighbors[word].length);
    for (int near : neighbors[word]) {
      int centre = near < 0 ? ~near : near;
      commoner.add(new Neighbor(words.term(centre), near < 0 ? 2 : 1, words.count(centre)));
    }
    return new Surroundings(crowds.get(word), commoner);
  }

  /** The places of the words that pass a test, by length and then in order. */
  private int[] byLength(IntPredicate wanted) {
    List<IntStream.Builder> lengths =
        Stream.generate(IntStream::builder).limit(LONGEST + 1).toList();
    for (int i = 0; i < words.size(); i++) {
      if (wanted.test(i)) {
        lengths.get(Spelling.length(words.term(i))).add(i);
      }
    }
    return lengths.stream().flatMapToInt(IntStream.Builder::build).toArray();
  }

  private int[][] search(int[] centres, Workers workers) throws IOException {
    List<int[]> cuts = cutIntoBands(byLength(i -> isJudged(words.term(i))));
    LengthBand[] bands = new LengthBand[cuts.size()];
    workers.run(
        "indexing words",
        bands.length,
        (worker, i) -> bands[i] = new LengthBand(words, cuts.get(i)));
    int[][] found = new int[centres.length][];
    workers.run("finding pairs", centres.length, (worker, i) -> found[i] = near(centres[i], bands));
    return found;
  }

  private List<int[]> cutIntoBands(int[] byLength) {
    int least = Math.max(SMALLEST_BAND, byLength.length / MOST_BANDS);
    List<int[]> bands = new ArrayList<>();
    for (int from = 0, to; from < byLength.length; from = to) {
      to = Math.min(byLength.length, from + least);
      int length = Spelling.length(words.term(byLength[to - 1]));
      while (to < byLength.length && Spelling.length(words.term(byLength[to])) == length) {
        to++;
      }
      bands.add(Arrays.copyOfRange(byLength, from, to));
    }
    return bands;
  }

  private int[] near(int centre, LengthBand[] bands) throws IOException {
    String text = words.term(centre);
    long count = words.count(centre);
    IntStream.Builder rarer = IntStream.builder();
    for (LengthBand band : bands) {
      band.search(
          text,
          reachOfCentre(text, count, leastCount),
          (hit, word) -> {
            long own = words.count(word);
            if (matters(hit.term(), own, new Neighbor(text, hit.distance(), count))) {
              if (hit.distance() == 1) {
                crowds.incrementAndGet(word);
              }
              if (own < count) {
                rarer.add(hit.distance() == 1 ? word : ~word);
              }
            }
          });
    }
    return rarer.build().toArray();
  }
}
