package io.nearmiss.closs.internal.suggestions;

import io.nearmiss.closs.internal.likeness.Leftovers;
import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Proposes merges by how alike values are, with no need for counts.
 *
 * @param shortened where one value is the other with words left out
 * @param similar all the others
 * @lucene.internal
 */
public record SimilarValues(List<Proposal> similar, List<Proposal> shortened) {
  /** A longer text is no name. */
  private static final int MOST_CHARS = 1024;

  private static final int WORDS_SHOWN = 4;

  /**
   * Finds the proposals with at least a confidence. Each value is the variant of at most one.
   *
   * @param pairsLoneWords whether to pair two single words. Where counts give evidence, the rules
   *     for typos judge those better.
   */
  public static SimilarValues among(
      TermTable table, boolean pairsLoneWords, double minConfidence, Workers workers)
      throws IOException {
    SimilarValues found = new SimilarValues(new ArrayList<>(), new ArrayList<>());
    if (!pairsLoneWords && table.terms().stream().allMatch(LikenessGraph::isLoneWord)) {
      return found;
    }
    List<String> values = bestNamesFirst(table);
    LikenessGraph graph = new LikenessGraph(values, pairsLoneWords, workers);
    Numbers[] numbers = new Numbers[values.size()];
    workers.forEachJob(
        "reading numbers",
        values.size(),
        (worker, i) -> numbers[i] = Numbers.of(ValueForms.bare(values.get(i))));
    for (AverageLinkage.Merge merge : AverageLinkage.of(graph.edges, numbers, minConfidence)) {
      Deadline.INTERRUPTS.check();
      String variant = values.get(merge.variant());
      String name = values.get(merge.name());
      Leftovers leftovers = graph.leftovers(merge.variant(), merge.name());
      String why = describe(variant, name, graph.score(merge.variant(), merge.name()), leftovers);
      (leftovers.isShortening() ? found.shortened : found.similar)
          .add(new Proposal(variant, name, () -> why, merge.confidence()));
    }
    return found;
  }

  /** The more frequent value is the better name, and then the fuller one. */
  private static List<String> bestNamesFirst(TermTable table) {
    return IntStream.range(0, table.size())
        .filter(ord -> table.term(ord).length() <= MOST_CHARS)
        .filter(ord -> table.term(ord).contains(" ") || !PairLimits.isAddress(table.term(ord)))
        .boxed()
        .sorted(
            Comparator.comparingLong((Integer ord) -> -table.count((int) ord))
                .thenComparingInt(ord -> -table.term(ord).length()))
        .map(table::term)
        .toList();
  }

  private static String describe(String variant, String name, float score, Leftovers leftovers) {
    return String.format(
            Locale.ROOT,
            "\"%s\" and \"%s\" are %.0f%% alike, counting rare words most",
            variant,
            name,
            100 * score)
        + ownWords("first", leftovers.ofFirst())
        + ownWords("second", leftovers.ofSecond());
  }

  private static String ownWords(String which, List<String> words) {
    String more = words.size() > WORDS_SHOWN ? " and more" : "";
    return words.isEmpty()
        ? ""
        : words.stream()
            .limit(WORDS_SHOWN)
            .collect(Collectors.joining("\", \"", "; only the " + which + " has \"", "\"" + more));
  }
}
