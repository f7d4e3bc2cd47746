package io.nearmiss.cli.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a JSON Lines file: an object a line, whose keys are the columns, or a string. */
final class JsonLinesParser implements RowParser {
  // Python writes NaN for a missing value.
  private final JsonFactory json =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();
  private final TextFile file;
  private final String columnOption;
  private final @Nullable String searched;
  private final List<String> columns = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private Set<Integer> textColumns = Set.of();

  /** Learns the columns from a sample. Lists and objects are refused in the searched column. */
  JsonLinesParser(Lines sample, @Nullable String searched) throws IOException {
    this.file = sample.file();
    this.columnOption = sample.options().option("column");
    this.searched = searched;
    for (Line line = sample.next(); line != null; line = sample.next()) {
      parse(line);
    }
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  @Override
  public void expectText(List<Integer> columns) {
    textColumns = Set.copyOf(columns);
  }

  @Override
  public Row parse(Line line) throws IOException {
    List<String> cells = new ArrayList<>();
    try (JsonParser parser = json.createParser(line.text())) {
      JsonToken first = parser.nextToken();
      if (first == JsonToken.START_OBJECT) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          String key = parser.currentName();
          parser.nextToken();
          set(cells, key, value(parser, key, line));
        }
      } else if (first == JsonToken.VALUE_STRING) {
        set(cells, RowFile.UNNAMED, parser.getText());
      } else if (first != null) {
        throw notAnObject(line, "neither an object nor a string");
      }
      if (parser.nextToken() != null) {
        throw notAnObject(line, "more than one JSON value");
      }
    } catch (JsonProcessingException e) {
      String where =
          e.getLocation() == null ? "" : " at character " + e.getLocation().getColumnNr();
      throw notAnObject(line, "not valid JSON" + where);
    }
    return line.asRow(cells);
  }

  private String value(JsonParser parser, String key, Line line) throws IOException {
    if (parser.currentToken().isScalarValue()) {
      return parser.currentToken() == JsonToken.VALUE_NULL || parser.isNaN()
          ? ""
          : parser.getText();
    }
    if (searched == null
        || textColumns.contains(positions.getOrDefault(key, -1))
        || !Columns.matching(List.of(key), searched).isEmpty()) {
      throw file.mistake(
          line.number(),
          "\""
              + key
              + "\" holds a list or an object; name a key that holds text with "
              + columnOption);
    }
    int start = (int) parser.currentTokenLocation().getCharOffset();
    parser.skipChildren();
    return line.text().substring(start, (int) parser.currentLocation().getCharOffset());
  }

  private void set(List<String> cells, String key, String value) {
    int position = positions.computeIfAbsent(key, added -> columns.size());
    if (position == columns.size()) {
      columns.add(key);
    }
    while (cells.size() <= position) {
      cells.add("");
    }
    cells.set(position, value);
  }

  private IllegalArgumentException notAnObject(Line line, String problem) {
    return file.mistake(line.number(), problem + "; JSON Lines has one whole object on each line");
  }
}
