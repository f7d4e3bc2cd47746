package io.nearmiss.closs.internal.pairs;

import static io.nearmiss.closs.internal.pairs.KeyChains.END;

import io.nearmiss.closs.internal.schedule.Schedule;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/**
 * Pairs the words of one length with their centres, by hash joins. The edits that count are so few
 * that looking each up takes far less than building a D-index would.
 *
 * <p>A missing letter is found by dropping each letter of the centre, and an extra one by dropping
 * each of the word's. For a replaced letter both sides drop the same position: {@code lemon} and
 * {@code lenon} meet at {@code le_on}. So no step ever tries the letters of an alphabet. This is
 * the idea of deletion neighbourhoods (Bocek, Hunt and Stiller, "Fast Similarity Search in Large
 * Dictionaries", 2007), without storing them.
 */
final class LengthJoin {
  private static final String STAGE = "finding pairs";

  private final TermTable terms;
  private final Schedule schedule;
  private final WordRows words;
  private final EditEnumerator amongWords;
  private final int[] crowds;
  private final int[] pairCounts;

  /** High 32 bits: the word's row. Low 32: the centre's ord, or ~ord if it is two edits away. */
  private final LongStream.Builder pairs = LongStream.builder();

  /** The methods that add pairs do so on the schedule, which must have one thread. */
  LengthJoin(TermTable terms, WordRows words, Schedule schedule) {
    assert schedule.threads() == 1;
    this.terms = terms;
    this.words = words;
    this.schedule = schedule;
    amongWords = new EditEnumerator(words);
    crowds = new int[words.size()];
    pairCounts = new int[words.size()];
  }

  /** Adds the pairs one edit apart. The centres are at most a letter longer or shorter. */
  void addOneEdit(WordRows centres) throws IOException {
    assert Math.abs(centres.length - words.length) <= 1;
    if (centres.size() == 0) {
      return;
    }
    if (centres.length < words.length) {
      EditEnumerator amongCentres = new EditEnumerator(centres);
      forEachRow(
          words,
          word ->
              amongCentres.dropOne(
                  words.letters, words.start(word), centre -> addOneEdit(word, centres, centre)));
    } else if (centres.length > words.length) {
      forEachRow(
          centres,
          centre ->
              amongWords.dropOne(
                  centres.letters,
                  centres.start(centre),
                  word -> addOneEdit(word, centres, centre)));
    } else {
      forEachRow(
          centres,
          centre ->
              amongWords.swapOne(
                  centres.letters,
                  centres.start(centre),
                  word -> addOneEdit(word, centres, centre)));
      addReplaced(centres);
    }
  }

  private void forEachRow(WordRows rows, IntConsumer action) throws IOException {
    schedule.forEachJob(STAGE, rows.size(), (worker, row) -> action.accept(row));
  }

  private void addReplaced(WordRows centres) throws IOException {
    long[] keys = new long[centres.size()];
    KeyChains sameKey = new KeyChains(keys);
    schedule.forEachPart(
        STAGE,
        words.length,
        (position, own) -> {
          for (int centre = 0; centre < keys.length; centre++) {
            keys[centre] = centres.hashWithout(centre, position);
          }
          sameKey.rebuild();
          addReplaced(centres, sameKey, position);
        });
  }

  private void addReplaced(WordRows centres, KeyChains sameKey, int position) {
    for (int word = 0; word < words.size(); word++) {
      long key = words.hashWithout(word, position);
      for (int centre = sameKey.first(key); centre != END; centre = sameKey.next(centre)) {
        if (words.ords[word] != centres.ords[centre]
            && words.differOnlyAt(position, word, centres, centre)) {
          addOneEdit(word, centres, centre);
        }
      }
    }
  }

  private void addOneEdit(int word, WordRows centres, int centre) {
    crowds[word]++;
    if (words.counts[word] < centres.counts[centre]) {
      add(word, centres.ords[centre]);
    }
  }

  /** Adds the pairs two edits apart whose letters were only moved, dropped or doubled. */
  void addTwoEdits(Iterable<WordRows> centresByLength) throws IOException {
    long[] keys = new long[words.size()];
    Arrays.setAll(keys, words::hashWithoutDoubles);
    KeyChains sameKey = new KeyChains(keys);
    // Several edits can give the same word, which must be paired with a centre only once.
    int[] lastTried = new int[words.size()];
    Arrays.fill(lastTried, -1);
    for (WordRows centres : centresByLength) {
      forEachRow(
          centres,
          centre -> {
            int ord = centres.ords[centre];
            IntConsumer found =
                word -> {
                  if (lastTried[word] != ord && areTwoEditsApart(words.ords[word], ord)) {
                    add(word, ~ord);
                  }
                  lastTried[word] = ord;
                };
            long key = centres.hashWithoutDoubles(centre);
            for (int word = sameKey.first(key); word != END; word = sameKey.next(word)) {
              found.accept(word);
            }
            if (centres.length == words.length) {
              amongWords.reorder(centres.letters, centres.start(centre), found);
            } else if (centres.length == words.length + 2) {
              amongWords.dropTwo(centres.letters, centres.start(centre), found);
            }
          });
    }
  }

  private boolean areTwoEditsApart(int wordOrd, int centreOrd) {
    String word = terms.term(wordOrd);
    Neighbor centre = new Neighbor(terms.term(centreOrd), 2, terms.count(centreOrd));
    return PairLimits.matters(word, terms.count(wordOrd), centre)
        && PairLimits.EDITS.between(word, centre.term()) == 2;
  }

  private void add(int word, int centre) {
    pairs.add((long) word << 32 | Integer.toUnsignedLong(centre));
    pairCounts[word]++;
  }

  /**
   * Ends the join. Returns the commoner centres of one word after another, and writes at each
   * word's ord its crowd and where its centres start and end.
   */
  int[] finish(int[] allCrowds, int[] starts, int[] ends) {
    int[] next = new int[words.size()];
    int total = 0;
    for (int word = 0; word < words.size(); word++) {
      int ord = words.ords[word];
      allCrowds[ord] = crowds[word];
      next[word] = total;
      starts[ord] = total;
      total += pairCounts[word];
      ends[ord] = total;
    }
    int[] centres = new int[total];
    pairs.build().forEach(pair -> centres[next[(int) (pair >>> 32)]++] = (int) pair);
    return centres;
  }
}
