package io.nearmiss.cli.clusters;

import io.nearmiss.cli.files.Limits;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.sources.Occurrences;
import io.nearmiss.cli.sources.Occurrences.Spelling;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * A column's or a field's terms, counted.
 *
 * @param name the column or field
 * @param spellings for each term, the values that have it; empty unless the rules fold values
 */
public record Tally(
    String name, Vocabulary terms, ValueRules rules, Map<String, List<Spelling>> spellings) {

  /** Counts a file's rows as an index of them would, without the cost of building one. */
  public static Tally of(RowFile file, ValueRules rules, ProgressLine progress) throws IOException {
    return of(file, rules, progress, (text, words) -> {});
  }

  /** The same. If the rules split cells into words, shows each cell's text with its words. */
  public static Tally of(
      RowFile file,
      ValueRules rules,
      ProgressLine progress,
      BiConsumer<String, List<String>> reader)
      throws IOException {
    // In the order of the file the terms lie side by side in memory, and often are sorted already.
    Map<String, Long> terms = new LinkedHashMap<>();
    Map<String, Long> typed = new HashMap<>();
    for (Row row = file.next(); row != null; row = file.next()) {
      Set<String> rowTerms = new HashSet<>(2);
      Set<String> rowValues = new HashSet<>(2);
      List<String> values = rules.values(file.value(row));
      if (rules.tokens()) {
        reader.accept(rules.composed(file.value(row)), values);
      }
      for (String value : values) {
        String term = rules.term(value);
        if (Limits.isTooLong(value) || Limits.isTooLong(term)) {
          String most = Limits.describe(Limits.VALUE_BYTES, "bytes");
          throw file.file().mistake(row.line(), "a value is over " + most + "; shorten it");
        }
        if (!term.isBlank()) {
          rowTerms.add(term);
          if (rules.folds()) {
            rowValues.add(value);
          }
        }
      }
      long count = rowTerms.isEmpty() ? 0 : file.count(row);
      rowTerms.forEach(term -> terms.merge(term, count, Long::sum));
      rowValues.forEach(value -> typed.merge(value, count, Long::sum));
      Deadline.INTERRUPTS.check();
      progress.update(row.line(), 0);
    }
    Map<String, List<Spelling>> spellings = new HashMap<>();
    typed.forEach(
        (value, count) ->
            spellings
                .computeIfAbsent(rules.term(value), term -> new ArrayList<>(1))
                .add(new Spelling(value, count)));
    return new Tally(file.columnName(file.valueColumn()), Vocabulary.of(terms), rules, spellings);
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

  /** The term that stands for a value which a user has typed. */
  String term(String value) {
    return rules.term(rules.composed(value));
  }
}
