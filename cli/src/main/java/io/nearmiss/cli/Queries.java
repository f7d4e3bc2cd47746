package io.nearmiss.cli;

import io.nearmiss.cli.files.Limits;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.sources.ValueRules;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The queries of a search: the arguments first, then those of a file. */
final class Queries {
  /** A query as results show it, and the value that is searched for. */
  record Query(String shown, String value) {}

  private final ValueRules rules;
  private final @Nullable RowFile file;
  private final Queue<Query> waiting = new ArrayDeque<>();

  Queries(List<String> arguments, @Nullable RowFile file, ValueRules rules) {
    this.rules = rules;
    this.file = file;
    for (String argument : arguments) {
      if (!add(argument)) {
        throw new IllegalArgumentException(tooLong());
      }
    }
  }

  /** The next query, or null after the last. */
  @Nullable Query next() throws IOException {
    while (file != null && waiting.isEmpty()) {
      Row row = file.next();
      if (row == null) {
        break;
      }
      if (!file.value(row).isBlank() && !add(file.value(row))) {
        throw file.file().mistake(row.line(), tooLong());
      }
    }
    return waiting.poll();
  }

  /** Adds the values in a text, unless one is too long. */
  private boolean add(String text) {
    List<String> values = rules.values(text);
    for (String value : values) {
      if (Limits.isTooLong(value)) {
        return false;
      }
      waiting.add(new Query(values.size() == 1 ? rules.composed(text) : value, value));
    }
    return true;
  }

  private static String tooLong() {
    return "a query is over " + Limits.describe(Limits.VALUE_BYTES, "bytes") + "; shorten it";
  }
}
