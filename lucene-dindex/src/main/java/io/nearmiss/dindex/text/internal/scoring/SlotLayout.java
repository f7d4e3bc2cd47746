package io.nearmiss.dindex.text.internal.scoring;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Which clauses stand for which slots of a text, with repeats taken out. Immutable.
 *
 * <p>Clauses of several slots tie them into a run, and each run is covered on its own. So equal
 * runs are kept once, with their number: {@code tea pot red tea pot red red} has the runs {@code
 * tea pot} twice and {@code red} three times. A document then costs what the distinct runs cost.
 *
 * @lucene.internal
 */
public final class SlotLayout {
  /** The charge for missing a slot that no document may miss: more than any number of typos. */
  public static final int REQUIRED = 1 << 30;

  /** A clause, by its number, that stands for the slots from one up to another. */
  record Placement(int clause, int from, int to) {}

  /** The second clause's word was typed {@code width} positions after the first's. */
  record Succession(int first, int second, int width) {}

  /** Two slots that follow each other in the text, and the clauses that can show their order. */
  record Pair(int firstSlot, int secondSlot, List<Succession> successions) {}

  final List<Clause> clauses;

  /** In the order of their ends. */
  final List<Placement> placements;

  final List<Pair> pairs;

  /** For each slot, how often the text has it, and the charge for missing it once. */
  final int[] repeats;

  final int[] missingCosts;

  /** For each clause, the numbers of its placements, and whether it takes part in a pair. */
  final int[][] placementsOf;

  final boolean[] isPaired;

  SlotLayout(
      List<Clause> clauses,
      List<Placement> placements,
      List<Pair> pairs,
      int[] repeats,
      int[] missingCosts) {
    assert repeats.length == missingCosts.length;
    this.clauses = clauses;
    this.placements = placements;
    this.pairs = pairs;
    this.repeats = repeats;
    this.missingCosts = missingCosts;
    int[] counts = new int[clauses.size()];
    placements.forEach(placement -> counts[placement.clause()]++);
    placementsOf = new int[clauses.size()][];
    Arrays.setAll(placementsOf, clause -> new int[counts[clause]]);
    for (int i = 0; i < placements.size(); i++) {
      assert i == 0 || placements.get(i - 1).to() <= placements.get(i).to();
      int clause = placements.get(i).clause();
      placementsOf[clause][--counts[clause]] = i;
    }
    isPaired = new boolean[clauses.size()];
    for (Pair pair : pairs) {
      for (Succession succession : pair.successions()) {
        isPaired[succession.first()] = true;
        isPaired[succession.second()] = true;
      }
    }
  }

  int slots() {
    return repeats.length;
  }

  /** Whether a document's relevance is that of its best clause. */
  boolean isOneWord() {
    return repeats.length == 1 && repeats[0] == 1;
  }

  /** Whether a clause is a single word for a slot that no document may miss. */
  boolean isRequiredWord(int clause) {
    if (placementsOf[clause].length == 0 || !clauses.get(clause).isWord()) {
      return false;
    }
    Placement placement = placements.get(placementsOf[clause][0]);
    return placement.to() == placement.from() + 1 && missingCosts[placement.from()] == REQUIRED;
  }

  /** The same with other charges for missing slots. */
  SlotLayout withMissingCosts(int[] costs) {
    return new SlotLayout(clauses, placements, pairs, repeats, costs);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof SlotLayout other
        && clauses.equals(other.clauses)
        && placements.equals(other.placements)
        && pairs.equals(other.pairs)
        && Arrays.equals(repeats, other.repeats)
        && Arrays.equals(missingCosts, other.missingCosts);
  }

  @Override
  public int hashCode() {
    return Objects.hash(clauses, placements, Arrays.hashCode(missingCosts));
  }
}
