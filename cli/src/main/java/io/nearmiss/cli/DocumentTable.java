package io.nearmiss.cli;

import io.nearmiss.cli.options.FormatOption;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import io.nearmiss.cli.sources.Occurrences;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.cli.sources.StoredCells;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.StoredFields;
import org.jspecify.annotations.Nullable;

/**
 * The documents of a search's matches, with their stored fields. It is printed at the end, because
 * the header names the stored fields, and only reading the documents shows which those are.
 */
final class DocumentTable {
  private record Match(String query, Neighbor value) {}

  private final Source source;
  private final Occurrences occurrences;
  private final List<Match> matches = new ArrayList<>();

  DocumentTable(Source source) throws IOException {
    this.source = source;
    occurrences = new Occurrences(source);
  }

  void add(String query, Neighbor value) {
    matches.add(new Match(query, value));
  }

  void print(FormatOption format, Shell shell) throws IOException {
    List<String> fields = source.columns() == null ? storedFields() : source.columns();
    List<String> columns = new ArrayList<>(List.of("query", "distance", "match"));
    for (String field : fields) {
      columns.add(columns.subList(0, 3).contains(field) ? "stored." + field : field);
    }
    Table table = format.table(shell, columns);
    StoredCells stored = new StoredCells(source, fields);
    for (Match match : matches) {
      for (int document : documentsOf(match)) {
        List<@Nullable Object> cells =
            new ArrayList<>(List.of(match.query(), match.value().distance(), match.value().term()));
        cells.addAll(stored.of(document));
        table.add(cells);
      }
    }
  }

  private List<String> storedFields() throws IOException {
    Set<String> seen = new HashSet<>();
    StoredFields stored = source.reader().storedFields();
    for (Match match : matches) {
      for (int document : documentsOf(match)) {
        stored.document(document).forEach(field -> seen.add(field.name()));
      }
    }
    return Source.fieldNames(source.reader()).stream().filter(seen::contains).toList();
  }

  private List<Integer> documentsOf(Match match) throws IOException {
    String value = match.value().term();
    return occurrences.documents(source.rules().term(value)).stream()
        .filter(occurrence -> occurrence.value().equals(value))
        .map(Occurrences.Occurrence::document)
        .toList();
  }
}
