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
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Edits a line of JSON Lines where it stands: no other key or value is rewritten. */
final class JsonEditor implements RowEditor {
  private record Span(int start, int end) {}

  /** A value as JSON, or the empty text for a key that is left out. */
  private record Verbatim(String json) {}

  private final JsonFactory json =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();
  private final RowFile file;

  JsonEditor(RowFile file) {
    this.file = file;
  }

  @Override
  public String replace(Row row, NavigableMap<Integer, String> values) throws IOException {
    String text = row.text();
    for (Map.Entry<Integer, String> next : values.entrySet()) {
      Span span = find(text, file.columnName(next.getKey()));
      if (span != null) {
        text = text.substring(0, span.start) + quoted(next.getValue()) + text.substring(span.end);
      }
    }
    return text;
  }

  /** A null or a number stays what it is, and a key that the row lacks stays away. */
  @Override
  public Object copyOf(Row row, int column) throws IOException {
    Span span = find(row.text(), file.columnName(column));
    return new Verbatim(span == null ? "" : row.text().substring(span.start, span.end));
  }

  @Override
  public String addAll(Row row, List<String> columns, List<? extends @Nullable Object> cells)
      throws IOException {
    StringBuilder members = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      checkCanAdd(row, columns.get(i));
      Object cell = cells.get(i);
      String value =
          cell instanceof Verbatim copy
              ? copy.json
              : cell instanceof String text ? quoted(text) : String.valueOf(cell);
      if (!value.isEmpty()) {
        members.append(',').append(quoted(columns.get(i))).append(':').append(value);
      }
    }
    return withMembers(row.text(), members.toString());
  }

  private void checkCanAdd(Row row, String column) throws IOException {
    if (!row.text().stripLeading().startsWith("{")) {
      throw file.file().mistake(row.line(), "a string can take no new key; leave out --into");
    }
    if (find(row.text(), column) != null) {
      throw file.file().mistake(row.line(), "it has \"" + column + "\"; give --into a new name");
    }
  }

  private static String withMembers(String object, String members) {
    int end = object.lastIndexOf('}');
    return object.substring(0, end) + members + object.substring(end);
  }

  /** Where the last value under a key is, or the line's one string. */
  private @Nullable Span find(String line, String key) throws IOException {
    try (JsonParser parser = json.createParser(line)) {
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
