package io.nearmiss.closs;

import static io.nearmiss.closs.KeyChains.END;

import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/**
 * Pairs the words of one length with their centres. The slips that count are so few that looking
 * each up by its hash takes far less than building a D-index would.
 */
final class LengthJoin {
  private static final String STAGE = "finding pairs";

  private final Vocabulary vocabulary;
  private final Schedule schedule;
  private final WordRows words;
  private final Respeller amongWords;
  private final int[] crowds;
  private final int[] pairCounts;

  /** A word's row over a commoner centre's place, which is complemented if two edits away. */
  private final LongStream.Builder pairs = LongStream.builder();

  /** The methods that add pairs do so on the schedule, which must have one thread. */
  LengthJoin(Vocabulary vocabulary, WordRows words, Schedule schedule) {
    assert schedule.threads() == 1;
    this.vocabulary = vocabulary;
    this.words = words;
    this.schedule = schedule;
    amongWords = new Respeller(words);
    crowds = new int[words.size()];
    pairCounts = new int[words.size()];
  }

  /** Adds the pairs one edit apart. The centres are at most a letter longer or shorter. */
  void addOneEdit(WordRows centres) throws IOException {
    if (centres.size() == 0) {
      return;
    }
    if (centres.length < words.length) {
      Respeller amongCentres = new Respeller(centres);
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
    KeyChains alike = new KeyChains(keys);
    schedule.forEachPart(
        STAGE,
        words.length,
        (position, own) -> {
          for (int centre = 0; centre < keys.length; centre++) {
            keys[centre] = centres.hashWithout(centre, position);
          }
          alike.refile();
          addReplaced(centres, alike, position);
        });
  }

  private void addReplaced(WordRows centres, KeyChains alike, int position) {
    for (int word = 0; word < words.size(); word++) {
      long key = words.hashWithout(word, position);
      for (int centre = alike.first(key); centre != END; centre = alike.next(centre)) {
        if (words.places[word] != centres.places[centre]
            && words.differOnlyAt(position, word, centres, centre)) {
          addOneEdit(word, centres, centre);
        }
      }
    }
  }

  private void addOneEdit(int word, WordRows centres, int centre) {
    crowds[word]++;
    if (words.counts[word] < centres.counts[centre]) {
      add(word, centres.places[centre]);
    }
  }

  /** Adds the pairs two edits apart in {@link Slip#ofTwoEdits}'s forms, and in no other. */
  void addTwoEdits(Iterable<WordRows> centresByLength) throws IOException {
    long[] keys = new long[words.size()];
    Arrays.setAll(keys, words::hashWithoutDoubles);
    KeyChains alike = new KeyChains(keys);
    int[] lastTried = new int[words.size()];
    Arrays.fill(lastTried, -1);
    for (WordRows centres : centresByLength) {
      forEachRow(
          centres,
          centre -> {
            int place = centres.places[centre];
            IntConsumer found =
                word -> {
                  if (lastTried[word] != place && areTwoEditsApart(words.places[word], place)) {
                    add(word, ~place);
                  }
                  lastTried[word] = place;
                };
            long key = centres.hashWithoutDoubles(centre);
            for (int word = alike.first(key); word != END; word = alike.next(word)) {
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

  private boolean areTwoEditsApart(int wordPlace, int centrePlace) {
    String word = vocabulary.term(wordPlace);
    Neighbor centre = new Neighbor(vocabulary.term(centrePlace), 2, vocabulary.count(centrePlace));
    return WordPairs.matters(word, vocabulary.count(wordPlace), centre)
        && WordPairs.EDITS.between(word, centre.term()) == 2;
  }

  private void add(int word, int centre) {
    pairs.add((long) word << 32 | Integer.toUnsignedLong(centre));
    pairCounts[word]++;
  }

  /**
   * Ends the join. Returns the commoner centres of one word after another, and writes at each
   * word's place its crowd and where its centres start and end.
   */
  int[] finish(int[] allCrowds, int[] starts, int[] ends) {
    int[] next = new int[words.size()];
    int total = 0;
    for (int word = 0; word < words.size(); word++) {
      int place = words.places[word];
      allCrowds[place] = crowds[word];
      next[word] = total;
      starts[place] = total;
      total += pairCounts[word];
      ends[place] = total;
    }
    int[] centres = new int[total];
    pairs.build().forEach(pair -> centres[next[(int) (pair >>> 32)]++] = (int) pair);
    return centres;
  }
}
