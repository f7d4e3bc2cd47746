package io.nearmiss.cli;

import io.nearmiss.cli.sources.Occurrences;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.cli.sources.StoredCells;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side of a join. The join pairs terms, and this finds what to print for a term: the spellings
 * that were folded into it, or the rows that have it.
 */
final class JoinSide {
  /** A value as it was typed, and the cells that its row carries into the output. */
  record Entry(String value, List<@Nullable Object> carried) {}

  private final Source source;
  private final List<String> carried = new ArrayList<>();
  private final Occurrences occurrences;
  private final StoredCells cells;
  private @Nullable String lastTerm;
  private List<Entry> lastEntries = List.of();

  JoinSide(Source source, List<String> carry) throws IOException {
    this.source = source;
    for (String column : carry) {
      carried.add(source.findField(column));
    }
    occurrences = new Occurrences(source);
    cells = new StoredCells(source, carried);
  }

  List<String> columns(String side) {
    return carried.stream().map(column -> side + "." + column).toList();
  }

  /** Whether one term can stand for several entries. */
  boolean expands() {
    return source.rules().folds() || !carried.isEmpty();
  }

  /** A term's rows if columns are carried, or else its distinct spellings. */
  List<Entry> entries(String term) {
    if (!expands()) {
      return List.of(new Entry(term, List.of()));
    }
    // A join gives all the pairs of one term together.
    if (!term.equals(lastTerm)) {
      try {
        lastEntries = read(term);
        lastTerm = term;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return lastEntries;
  }

  /** Whether a term has more than one entry, which is known without reading their rows. */
  boolean hasSeveralEntries(String term) {
    try {
      return (carried.isEmpty() ? occurrences.spellings(term) : occurrences.documents(term)).size()
          > 1;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Entry> read(String term) throws IOException {
    List<Entry> entries = new ArrayList<>();
    if (carried.isEmpty()) {
      occurrences
          .spellings(term)
          .forEach(spelling -> entries.add(new Entry(spelling.value(), List.of())));
    } else {
      for (Occurrences.Occurrence row : occurrences.documents(term)) {
        entries.add(new Entry(row.value(), cells.of(row.document())));
      }
    }
    return entries;
  }
}
