package io.nearmiss.cli.clusters;

import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.sources.Occurrences;
import io.nearmiss.cli.sources.Occurrences.Spelling;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.IOConsumer;

/**
 * A column's or a field's terms, counted.
 *
 * @param name the column or field
 * @param spellings for each term, the values that have it; empty unless the rules fold values
 */
public record Tally(
    String name, Vocabulary terms, ValueRules rules, Map<String, List<Spelling>> spellings) {

  /** Counts a file's rows as an index of them would, without the cost of building one. */
  public static Tally of(RowFile file, ValueRules rules, CellParts parts, ProgressLine progress)
      throws IOException {
    var counter = new ColumnCounter(file, file.valueColumn(), rules, parts, (text, words) -> {});
    return ColumnCounter.countAll(file, List.of(counter), progress).get(0);
  }

  /** Counts an index's live documents. */
  public static Tally of(Source index) throws IOException {
    Vocabulary terms = Vocabulary.of(index.searcher());
    Map<String, List<Spelling>> spellings = new HashMap<>();
    if (index.rules().folds()) {
      Occurrences occurrences = new Occurrences(index);
      for (int i = 0; i < terms.size(); i++) {
        spellings.put(terms.term(i), occurrences.spellings(terms.term(i)));
      }
    }
    return new Tally(index.field(), terms, index.rules(), spellings);
  }

  /** The spellings of a term that occur. */
  List<Spelling> spellingsOf(String term) {
    if (rules.folds()) {
      return spellings.getOrDefault(term, List.of());
    }
    return terms.contains(term) ? List.of(new Spelling(term, terms.count(term))) : List.of();
  }

  /** Shows every value that occurs, as it was typed, in the order of the terms. */
  public void forEachValue(IOConsumer<Spelling> action) throws IOException {
    for (int i = 0; i < terms.size(); i++) {
      String term = terms.term(i);
      for (Spelling spelling :
          rules.folds() ? spellingsOf(term) : List.of(new Spelling(term, terms.count(i)))) {
        action.accept(spelling);
      }
      Deadline.INTERRUPTS.check();
    }
  }

  /** Those of some values that occur in exactly that spelling, with their counts. */
  Vocabulary occurring(Collection<String> values) {
    Vocabulary.Builder found = Vocabulary.builder();
    for (String value : values) {
      spellingsOf(rules.term(value)).stream()
          .filter(spelling -> spelling.value().equals(value))
          .forEach(spelling -> found.add(value, spelling.count()));
    }
    return found.build();
  }

  /** The term that stands for a value which a user has typed. */
  String term(String value) {
    return rules.term(rules.composed(value));
  }
}
