package io.nearmiss.cli.sources;

import io.nearmiss.cli.files.RowFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an index that was made from a file remembers of it, in the user data of its commit.
 *
 * @param field the field that holds the values
 * @param counts the numeric doc-values field that holds each row's count, if rows have one
 * @param columns the names of the stored fields, in the file's order
 */
record FileOrigin(String field, @Nullable String counts, ValueRules rules, List<String> columns) {
  /** Has the same keys as the current version, but its terms were folded by other rules. */
  private static final String FIRST_VERSION = "1";

  private static final String CURRENT_VERSION = "2";
  private static final String VERSION = "nearmiss.file.version";
  private static final String FIELD = "nearmiss.file.field";
  private static final String COUNTS = "nearmiss.file.counts";
  private static final String COLUMN = "nearmiss.file.column.";
  private static final String RULES = "nearmiss.file.rules";

  /** The origin that a commit records, or null if the index was not made from a file. */
  static @Nullable FileOrigin read(Map<String, String> userData, String index) {
    String version = userData.get(VERSION);
    if (version == null) {
      return null;
    }
    if (!version.equals(CURRENT_VERSION) && !version.equals(FIRST_VERSION)) {
      throw new IllegalArgumentException(
          "%s has %s %s, but this nearmiss reads %s and %s; use a newer nearmiss"
              .formatted(index, VERSION, version, FIRST_VERSION, CURRENT_VERSION));
    }
    ValueRules rules = ValueRules.parse(List.of(userData.getOrDefault(RULES, "").split(" ")));
    rules = version.equals(FIRST_VERSION) ? rules.asInVersion1() : rules;
    List<String> columns = new ArrayList<>();
    while (userData.containsKey(COLUMN + (columns.size() + 1))) {
      columns.add(userData.get(COLUMN + (columns.size() + 1)));
    }
    return new FileOrigin(userData.getOrDefault(FIELD, ""), userData.get(COUNTS), rules, columns);
  }

  /** The origin of an index of a file, with the columns that have been seen so far. */
  static FileOrigin of(RowFile file, ValueRules rules) {
    return new FileOrigin(
        file.columnName(file.valueColumn()), file.countName(), rules, file.columnNames());
  }

  Map<String, String> userData() {
    Map<String, String> userData = new HashMap<>();
    userData.put(VERSION, CURRENT_VERSION);
    userData.put(FIELD, field);
    userData.put(RULES, String.join(" ", rules.options()));
    if (counts != null) {
      userData.put(COUNTS, counts);
    }
    for (int i = 0; i < columns.size(); i++) {
      userData.put(COLUMN + (i + 1), columns.get(i));
    }
    return userData;
  }
}
