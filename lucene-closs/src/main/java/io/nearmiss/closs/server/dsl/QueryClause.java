package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.NeighborSearch;
import io.nearmiss.closs.server.RecordSearch;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.closs.server.TextOptions;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One nearmiss query as a user wrote it, without what the server reads for itself: {@code boost},
 * {@code _name} and {@link #PRE_FILTER}. Immutable.
 */
public final class QueryClause {
  /** The query of one field: {@code {"nearmiss": {"FIELD": {"value": "TEXT", ...}}}}. */
  public static final String OF_FIELD = "nearmiss";

  /** The search box: {@code {"nearmiss_text": {"query": "TEXT", "fields": [...], ...}}}. */
  public static final String TEXT = "nearmiss_text";

  /** The match of a record: {@code {"nearmiss_match": {"values": {"FIELD": "TEXT"}, ...}}}. */
  public static final String MATCH = "nearmiss_match";

  /** The names of all queries. */
  public static final List<String> NAMES = List.of(OF_FIELD, TEXT, MATCH);

  /** The option that holds a query, which documents must match for their values to compete. */
  public static final String PRE_FILTER = "pre_filter";

  private static final String MM = "minimum_should_match";
  private static final List<String> SERVERS_OWN = List.of("boost", "_name");

  enum Search {
    RANGE,
    NEAREST,
    WORDS,
    RECORDS
  }

  private final String name;
  private final @Nullable String field;
  private final Map<String, Object> body;

  final Search search;
  final RequestOptions options;

  /** The text of any search but that for records. */
  final String text;

  /** The searched or compared fields. Those of words may have wildcards and boosts. */
  final List<String> fields;

  final Map<String, String> companions;
  private final Map<String, String> recordValues = new HashMap<>();

  /**
   * Reads a query.
   *
   * @param name one of {@link #NAMES}
   * @param field the key around the body of {@link #OF_FIELD}, and null for the others
   * @throws IllegalArgumentException that names an option which does not apply
   */
  public QueryClause(String name, @Nullable String field, Map<String, Object> body) {
    this.name = name;
    this.field = field;
    this.body = Collections.unmodifiableMap(new LinkedHashMap<>(body));
    search = searchOf(name, body);
    JsonOptions json = new JsonOptions(body);
    json.allowOnly(applicable());
    companions = json.takeObject("companion");
    if (name.equals(MATCH)) {
      text = "";
      fields = takeRecordFields(json, "values");
      if (fields.isEmpty()) {
        throw new IllegalArgumentException("values is missing: give a text for each field");
      }
    } else if (name.equals(TEXT)) {
      text = json.takeText("query");
      fields = json.takeList("fields", "*");
      json.byDefault("match", "any");
    } else {
      text = json.takeText("value");
      fields = List.of(Objects.requireNonNull(field, "field"));
      recordValues.put(field, text);
    }
    for (String role : List.of("equal", "equal_or_empty")) {
      json.put(role, takeRecordFields(json, role));
    }
    json.rename(MM, "mm");
    options = json.rest();
  }

  private static Search searchOf(String name, Map<String, Object> body) {
    if (name.equals(MATCH) || (name.equals(OF_FIELD) && body.containsKey("best"))) {
      return Search.RECORDS;
    }
    if (name.equals(TEXT) || body.containsKey("match")) {
      return Search.WORDS;
    }
    return body.containsKey("nearest") ? Search.NEAREST : Search.RANGE;
  }

  private List<String> applicable() {
    List<String> subject =
        switch (name) {
          case MATCH -> List.of("values");
          case TEXT -> List.of("query", "fields");
          default -> List.of("value");
        };
    List<String> own =
        switch (search) {
          case RANGE, NEAREST -> NeighborSearch.OPTIONS;
          case WORDS -> TextOptions.NAMES;
          case RECORDS -> RecordSearch.OPTIONS;
        };
    List<String> more =
        switch (search) {
          case RANGE -> List.of();
          case WORDS -> List.of(MM, "companion");
          case NEAREST, RECORDS -> List.of(PRE_FILTER);
        };
    return Stream.of(subject, own, more, SERVERS_OWN).flatMap(List::stream).toList();
  }

  private List<String> takeRecordFields(JsonOptions json, String option) {
    Map<String, String> values = json.takeObject(option);
    values.forEach(
        (compared, value) -> {
          if (!recordValues.computeIfAbsent(compared, absent -> value).equals(value)) {
            throw new IllegalArgumentException(
                "%s gives field \"%s\" a second value".formatted(option, compared));
          }
        });
    return List.copyOf(values.keySet());
  }

  /** Refuses a {@link #PRE_FILTER} unless values compete in this search. */
  public void checkTakesPreFilter() {
    if (!applicable().contains(PRE_FILTER)) {
      throw options.doesNotApply(PRE_FILTER, applicable());
    }
  }

  /** The name of the query. */
  public String name() {
    return name;
  }

  /** The key around the body, if this query has one. */
  public @Nullable String field() {
    return field;
  }

  /** The options as they were given. */
  public Map<String, Object> body() {
    return body;
  }

  /** Whether a {@link Coordinator} must ask the shards before they can search. */
  public boolean needsFindings() {
    return search != Search.RANGE;
  }

  /** Reads the search for a record, and counts it in a budget. */
  RecordSearch recordSearch(RequestBudget budget) {
    return new RecordSearch(fields, recordValues::get, options, budget);
  }

  /** The form in which it travels. */
  public Object toWire() {
    return Arrays.asList(name, field, new LinkedHashMap<>(body));
  }

  /** Reads what {@link #toWire} gave. */
  public static QueryClause fromWire(Object wire) {
    return new QueryClause(Wire.part(wire, 0), Wire.part(wire, 1), Wire.part(wire, 2));
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof QueryClause other && toWire().equals(other.toWire());
  }

  @Override
  public int hashCode() {
    return toWire().hashCode();
  }
}
