package io.nearmiss.cli.clusters;

import io.nearmiss.cli.files.Limits;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.sources.Occurrences.Spelling;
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

/** Counts the values of one column of a file, each once a row, and makes its {@link Tally}. */
public final class ColumnCounter {
  private final RowFile file;
  private final int column;
  private final ValueRules rules;
  private final CellParts parts;
  private final BiConsumer<String, List<String>> reader;

  // In the order of the file the terms lie side by side in memory, and often are sorted already.
  private Map<String, Long> terms = new LinkedHashMap<>();
  private Map<String, Long> typed = new HashMap<>();

  private Set<String> rowTerms = Set.of();
  private Set<String> rowValues = Set.of();

  /**
   * Starts at nothing.
   *
   * @param reader is shown each cell's text with its words, if the rules split cells into words
   */
  public ColumnCounter(
      RowFile file,
      int column,
      ValueRules rules,
      CellParts parts,
      BiConsumer<String, List<String>> reader) {
    this.file = file;
    this.column = column;
    this.rules = rules;
    this.parts = parts;
    this.reader = reader;
  }

  /** Reads a file to its end, and returns the tally of each of its counters. */
  public static List<Tally> countAll(
      RowFile file, List<ColumnCounter> counters, ProgressLine progress) throws IOException {
    for (Row row = file.next(); row != null; row = file.next()) {
      boolean hasValues = false;
      for (ColumnCounter counter : counters) {
        hasValues |= counter.read(row);
      }
      // A row without values may hold anything in the place of its count.
      long count = hasValues ? file.count(row) : 0;
      counters.forEach(counter -> counter.countRow(count));
      Deadline.INTERRUPTS.check();
      progress.update(row.line(), 0);
    }
    return counters.stream().map(ColumnCounter::finish).toList();
  }

  /** Notes a row's values, and says whether it has any. */
  private boolean read(Row row) {
    rowTerms = new HashSet<>(2);
    rowValues = new HashSet<>(2);
    for (String part : parts.of(row.cell(column))) {
      List<String> values = rules.values(part);
      if (rules.tokens()) {
        reader.accept(rules.composed(part), values);
      }
      values.forEach(value -> note(value, row));
    }
    return !rowTerms.isEmpty();
  }

  private void note(String value, Row row) {
    String term = rules.term(value);
    checkLength(value, file, row);
    checkLength(term, file, row);
    if (!term.isBlank()) {
      rowTerms.add(term);
      if (rules.folds()) {
        rowValues.add(value);
      }
    }
  }

  static void checkLength(String value, RowFile file, Row row) {
    if (Limits.isTooLong(value)) {
      String most = Limits.describe(Limits.VALUE_BYTES, "bytes");
      throw file.file().mistake(row.line(), "a value is over " + most + "; shorten it");
    }
  }

  private void countRow(long count) {
    rowTerms.forEach(term -> terms.merge(term, count, Long::sum));
    rowValues.forEach(value -> typed.merge(value, count, Long::sum));
  }

  private Tally finish() {
    Map<String, List<Spelling>> spellings = new HashMap<>();
    typed.forEach(
        (value, count) ->
            spellings
                .computeIfAbsent(rules.term(value), term -> new ArrayList<>(1))
                .add(new Spelling(value, count)));
    Tally tally = new Tally(file.columnName(column), Vocabulary.of(terms), rules, spellings);
    // Clustering needs the heap that these take.
    terms = new LinkedHashMap<>();
    typed = new HashMap<>();
    return tally;
  }
}
