package io.nearmiss.cli.clusters;

import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.ReadOptions;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.closs.Spelling;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file of {@code --known}: a value a line, or a column of a table. */
public final class KnownList {
  private KnownList() {}

  /** Its values, without the stray spaces that would otherwise spread to the clean column. */
  public static List<String> read(Input input, @Nullable String column, @Nullable String encoding)
      throws IOException {
    ReadOptions options =
        new ReadOptions("--known-", encoding, null, null, null, true, true, 0, false);
    List<String> values = new ArrayList<>();
    try (RowFile file = RowFile.open(input, options, column, null)) {
      for (Row row = file.next(); row != null; row = file.next()) {
        String value = Spelling.tidy(file.value(row));
        ColumnCounter.checkLength(value, file, row);
        if (!value.isEmpty()) {
          values.add(value);
        }
        Deadline.INTERRUPTS.check();
      }
    }
    if (values.isEmpty()) {
      throw new IllegalArgumentException(
          input.name() + " has no values; list some, or leave out --known");
    }
    return values;
  }
}
