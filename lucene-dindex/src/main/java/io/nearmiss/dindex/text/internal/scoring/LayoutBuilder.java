package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Pair;
import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Placement;
import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Succession;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gathers a text's clauses, charges a budget for them, and makes the {@link SlotLayout}.
 *
 * @lucene.internal
 */
public final class LayoutBuilder {
  /** The order of the first words tells enough, and each further pair would open positions. */
  private static final int MOST_PAIRS = 32;

  /**
   * A longer run of words, each of which can be joined to the next, is cut so that its repeats can
   * be found. Only a text such as {@code na na na} has one. Even, so that all can still be joined.
   */
  private static final int LONGEST_CHAIN = 16;

  private static final int PLACEMENT_BYTES = 96;
  private static final int CLAUSE_BYTES = 512;
  private static final int EDGE_BYTES = 96;

  /** Most of it is the table of norms in a scorer of BM25. */
  private static final int WORD_BYTES = 1280;

  /** Slots that are covered together, numbered from 0. */
  private record Run(List<Placement> placements, List<Integer> missingCosts) {}

  private final QueryBudget budget;
  private final Map<Clause, Integer> numbers = new LinkedHashMap<>();
  private final List<Placement> placements = new ArrayList<>();

  private final List<Pair> pairs = new ArrayList<>();

  /** An empty one. */
  public LayoutBuilder(QueryBudget budget) {
    this.budget = budget;
  }

  /** Lets a clause stand for the slots from one up to another, and returns its number. */
  public int place(Clause clause, int from, int to) {
    assert from < to;
    budget.hold(PLACEMENT_BYTES);
    Integer number = numbers.get(clause);
    if (number == null) {
      budget.hold(CLAUSE_BYTES + (long) EDGE_BYTES * clause.edges().size());
      for (Spellings word : clause.distinctWords()) {
        budget.hold(WORD_BYTES + WordPostings.mostBytes(word, numbers.size()));
        budget.work(word.postings());
      }
      number = numbers.size();
      numbers.put(clause, number);
    }
    placements.add(new Placement(number, from, to));
    return number;
  }

  /** Says that the words of two clauses, each placed on a slot, were typed in a row. */
  public void addSuccession(int firstSlot, int first, int secondSlot, int second, int width) {
    if (firstSlot >= MOST_PAIRS || first == second) {
      return;
    }
    Succession succession = new Succession(first, second, width);
    for (Pair pair : pairs) {
      if (pair.firstSlot() == firstSlot && pair.secondSlot() == secondSlot) {
        pair.successions().add(succession);
        return;
      }
    }
    pairs.add(new Pair(firstSlot, secondSlot, new ArrayList<>(List.of(succession))));
  }

  /** The layout, given the charge for missing each slot. */
  public SlotLayout build(int[] missingCosts) {
    placements.sort(Comparator.comparingInt(Placement::from));
    Map<Run, Integer> starts = new HashMap<>();
    List<Placement> kept = new ArrayList<>();
    int[] slotOf = new int[missingCosts.length];
    int[] repeats = new int[missingCosts.length];
    int[] costs = new int[missingCosts.length];
    int slots = 0;
    for (int from = 0, next = 0; from < missingCosts.length; ) {
      Run run = new Run(new ArrayList<>(), new ArrayList<>());
      int to = from + 1;
      for (; next < placements.size() && placements.get(next).from() < to; next++) {
        Placement p = placements.get(next);
        boolean lengthensChain = p.from() > from && p.to() > to && p.to() - p.from() == 2;
        if (!lengthensChain || p.to() - from != LONGEST_CHAIN + 1) {
          to = Math.max(to, p.to());
          run.placements().add(new Placement(p.clause(), p.from() - from, p.to() - from));
        }
      }
      for (int slot = from; slot < to; slot++) {
        run.missingCosts().add(missingCosts[slot]);
      }
      Integer known = starts.putIfAbsent(run, slots);
      int start = known == null ? slots : known;
      if (known == null) {
        for (Placement p : run.placements()) {
          kept.add(new Placement(p.clause(), start + p.from(), start + p.to()));
        }
        slots += to - from;
      }
      for (int slot = start; from < to; from++, slot++) {
        slotOf[from] = slot;
        costs[slot] = missingCosts[from];
        repeats[slot]++;
      }
    }
    kept.sort(Comparator.comparingInt(Placement::to));
    Set<Pair> keptPairs = new LinkedHashSet<>();
    for (Pair pair : pairs) {
      keptPairs.add(
          new Pair(slotOf[pair.firstSlot()], slotOf[pair.secondSlot()], pair.successions()));
    }
    return new SlotLayout(
        List.copyOf(numbers.keySet()),
        kept,
        List.copyOf(keptPairs),
        Arrays.copyOf(repeats, slots),
        Arrays.copyOf(costs, slots));
  }
}
