package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Lexicon.Lookup;
import io.nearmiss.dindex.suggest.Lexicon.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Lists what else each word of a text may have been: another term, two terms, or one term together
 * with the word beside it. A word that more than a few documents have is not searched for at all,
 * so a text that is right costs only a look-up for each word and each space.
 */
final class RepairFinder {
  /** A word in more documents is taken to be right. In fewer, it may be the documents' own typo. */
  private static final int MOST_DOCUMENTS_OF_A_TYPO = 8;

  /** A shorter word has commoner neighbours by chance: {@code ant} is no typo of {@code and}. */
  private static final int SHORTEST_KNOWN_TYPO = 5;

  /** A known word gives way only to a term with this many times its count. */
  private static final int LEAST_COUNT_RATIO = 4;

  private static final int RESPELLINGS_PER_WORD = 6;
  private static final int LONGEST_SPLIT_WORD = 64;

  private record Cut(int word, String left, String right) {}

  private final Lexicon lexicon;
  private final List<TypedWord> words;
  private final SharedDocuments shared;
  private final RepairCosts costs;
  private final double[] keepCosts;
  private final List<List<Repair>> repairs = new ArrayList<>();

  RepairFinder(Lexicon lexicon, List<TypedWord> words, SharedDocuments shared) throws IOException {
    this.lexicon = lexicon;
    this.words = words;
    this.shared = shared;
    shared.want(Pair.ALL_DOCUMENTS);
    for (int i = 0; i < words.size(); i++) {
      shared.want(term(i));
      if (mayJoinNext(i)) {
        shared.want(term(i) + term(i + 1));
      }
    }
    shared.fetch();
    costs = new RepairCosts(shared.exactly(Pair.ALL_DOCUMENTS));
    keepCosts = new double[words.size()];
    for (int i = 0; i < words.size(); i++) {
      keepCosts[i] = costs.keep(term(i), shared.of(term(i)));
      repairs.add(new ArrayList<>());
    }
    addRespellings();
    addSplits();
    addJoins();
  }

  RepairCosts costs() {
    return costs;
  }

  /** The word as it was typed. */
  Repair kept(int word) {
    return new Repair(word, word + 1, List.of(term(word)), keepCosts[word]);
  }

  List<Repair> repairsOf(int word) {
    return repairs.get(word);
  }

  boolean isKnown(int word) {
    return shared.of(term(word)) > 0;
  }

  private String term(int word) {
    return words.get(word).term();
  }

  private boolean mayJoinNext(int word) {
    return word + 1 < words.size()
        && words.get(word + 1).followsSpace()
        && !words.get(word).isFixed()
        && !words.get(word + 1).isFixed();
  }

  private boolean isDoubtful(int word) {
    String term = term(word);
    return !words.get(word).isFixed()
        && (!isKnown(word)
            || (shared.of(term) <= MOST_DOCUMENTS_OF_A_TYPO
                && term.codePointCount(0, term.length()) >= SHORTEST_KNOWN_TYPO));
  }

  private void addRespellings() throws IOException {
    List<Integer> doubtful =
        IntStream.range(0, words.size()).filter(this::isDoubtful).boxed().toList();
    List<String> distinct = doubtful.stream().map(this::term).distinct().toList();
    List<List<Neighbor>> near =
        NearbyTerms.forCorrecting(lexicon, distinct, term -> shared.of(term) > 0);
    for (int word : doubtful) {
      String typed = term(word);
      List<Neighbor> terms = near.get(distinct.indexOf(typed));
      // With weights, the word's count is not its number of documents.
      long own = terms.stream().filter(n -> n.distance() == 0).mapToLong(Neighbor::count).sum();
      keepCosts[word] = costs.keep(typed, own);
      Slips slips = new Slips(typed);
      for (Ranking.Guess guess : Ranking.best(typed, terms, RESPELLINGS_PER_WORD)) {
        Neighbor meant = guess.neighbor();
        if (own == 0 || mayReplace(typed, own, meant)) {
          double cost = costs.respell(slips.costOf(meant.term()), meant.count(), own > 0);
          repairs.get(word).add(new Repair(word, word + 1, List.of(meant.term()), cost));
        }
      }
    }
  }

  /** Two known words that differ only in their ending are forms of one word, such as a plural. */
  private static boolean mayReplace(String known, long count, Neighbor other) {
    return other.count() / LEAST_COUNT_RATIO >= count
        && !known.startsWith(other.term())
        && !other.term().startsWith(known);
  }

  private void addSplits() throws IOException {
    List<Cut> cuts = new ArrayList<>();
    for (int word = 0; word < words.size(); word++) {
      String term = term(word);
      if (!isKnown(word) && !words.get(word).isFixed() && term.length() <= LONGEST_SPLIT_WORD) {
        for (int at = 1; at < term.length(); at++) {
          if (!Character.isLowSurrogate(term.charAt(at))) {
            cuts.add(new Cut(word, term.substring(0, at), term.substring(at)));
          }
        }
      }
    }
    // Most cuts fail on their longer part, which spares the look-up of the other.
    cuts.forEach(cut -> shared.want(longerPart(cut)));
    shared.fetch();
    cuts.removeIf(cut -> shared.of(longerPart(cut)) == 0);
    cuts.forEach(cut -> shared.want(new Pair(cut.left(), cut.right())));
    shared.fetch();
    Map<String, Long> counts = countParts(cuts);
    for (Cut cut : cuts) {
      long left = counts.getOrDefault(cut.left(), 0L);
      long right = counts.getOrDefault(cut.right(), 0L);
      if (left > 0 && right > 0) {
        long together = shared.of(new Pair(cut.left(), cut.right()));
        double cost = costs.split(cut.left(), left, cut.right(), right, together);
        repairs
            .get(cut.word())
            .add(new Repair(cut.word(), cut.word() + 1, List.of(cut.left(), cut.right()), cost));
      }
    }
  }

  private static String longerPart(Cut cut) {
    return cut.left().length() > cut.right().length() ? cut.left() : cut.right();
  }

  private Map<String, Long> countParts(List<Cut> cuts) throws IOException {
    List<Lookup> parts =
        cuts.stream()
            .flatMap(cut -> List.of(cut.left(), cut.right()).stream())
            .distinct()
            .map(part -> new Lookup(part, 0))
            .toList();
    Map<String, Long> counts = new HashMap<>();
    for (List<Neighbor> found : lexicon.find(parts)) {
      found.forEach(part -> counts.put(part.term(), part.count()));
    }
    return counts;
  }

  private void addJoins() throws IOException {
    List<Integer> firsts =
        IntStream.range(0, words.size())
            .filter(i -> mayJoinNext(i) && shared.of(term(i) + term(i + 1)) > 0)
            .boxed()
            .toList();
    firsts.forEach(i -> shared.want(new Pair(term(i), term(i + 1))));
    shared.fetch();
    for (int first : firsts) {
      int second = first + 1;
      String joined = term(first) + term(second);
      long count = shared.of(joined);
      if (!isKnown(first) || !isKnown(second)) {
        int unknown = isKnown(first) ? second : first;
        double cost = costs.joinUnknown(count, keepCosts[first + second - unknown]);
        repairs.get(unknown).add(new Repair(first, second + 1, List.of(joined), cost));
      } else if (shared.of(new Pair(term(first), term(second))) == 0) {
        double cost = costs.joinKnown(count, keepCosts[first]);
        repairs.get(first).add(new Repair(first, second + 1, List.of(joined), cost));
      }
    }
  }
}
