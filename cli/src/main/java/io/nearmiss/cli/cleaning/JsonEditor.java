package io.nearmiss.cli.cleaning;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edits a line of JSON Lines where it stands: no other key or value is rewritten. */
final class JsonEditor implements RowEditor {
  private record Span(int start, int end) {}

  private final JsonFactory json =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();
  private final RowFile file;

  JsonEditor(RowFile file) {
    this.file = file;
  }

  @Override
  public String replace(Row row, String value) throws IOException {
    Span span = find(row, file.columnName(file.valueColumn()));
    return span == null
        ? row.text()
        : row.text().substring(0, span.start) + quoted(value) + row.text().substring(span.end);
  }

  @Override
  public String add(Row row, String column, String value) throws IOException {
    String text = row.text();
    checkCanAdd(row, column);
    Span old = find(row, file.columnName(file.valueColumn()));
    if (old == null) {
      return text;
    }
    // A null or a number that stays the same stays what it is.
    String cell =
        value.equals(file.value(row)) ? text.substring(old.start, old.end) : quoted(value);
    return withMembers(text, "," + quoted(column) + ":" + cell);
  }

  @Override
  public String addAll(Row row, List<String> columns, List<? extends @Nullable Object> cells)
      throws IOException {
    StringBuilder members = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      checkCanAdd(row, columns.get(i));
      Object cell = cells.get(i);
      members.append(',').append(quoted(columns.get(i))).append(':');
      members.append(cell instanceof String text ? quoted(text) : cell);
    }
    return withMembers(row.text(), members.toString());
  }

  private void checkCanAdd(Row row, String column) throws IOException {
    if (!row.text().stripLeading().startsWith("{")) {
      throw file.file().mistake(row.line(), "a string can take no new key; leave out --into");
    }
    if (find(row, column) != null) {
      throw file.file().mistake(row.line(), "it has \"" + column + "\"; give --into a new name");
    }
  }

  private static String withMembers(String object, String members) {
    int end = object.lastIndexOf('}');
    return object.substring(0, end) + members + object.substring(end);
  }

  /** Where the last value under a key is, or the line's one string. */
  private @Nullable Span find(Row row, String key) throws IOException {
    try (JsonParser parser = json.createParser(row.text())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return span(parser);
      }
      Span found = null;
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        boolean wanted = parser.currentName().equals(key);
        parser.nextToken();
        found = wanted ? span(parser) : found;
        parser.skipChildren();
      }
      return found;
    }
  }

  private static Span span(JsonParser parser) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    int length = parser.getText().length();
    return parser.currentToken() == JsonToken.VALUE_STRING
        ? new Span(start, (int) parser.currentLocation().getCharOffset())
        : new Span(start, start + length);
  }

  private static String quoted(String value) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"';
  }
}
