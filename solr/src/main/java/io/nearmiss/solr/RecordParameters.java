package io.nearmiss.solr;

import io.nearmiss.closs.server.RecordSearch;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestOptions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A search for a name or record as Solr takes it: the text, and {@code value.FIELD} for others. */
final class RecordParameters {
  static final String VALUE_PREFIX = "value.";

  private RecordParameters() {}

  /**
   * Reads a search.
   *
   * @param text the value of the first field, unless its own parameter gives one
   */
  static RecordSearch read(@Nullable String text, RequestOptions options, RequestBudget budget) {
    List<String> compared = options.names("f");
    if (compared.isEmpty()) {
      throw new IllegalArgumentException("f is missing: give the fields to compare");
    }
    String ofFirst = VALUE_PREFIX + compared.get(0);
    if (text != null && !text.isEmpty() && options.has(ofFirst)) {
      throw new IllegalArgumentException("give either a text or " + ofFirst + ", not both");
    }
    return new RecordSearch(
        compared,
        field ->
            field.equals(compared.get(0)) && !options.has(ofFirst)
                ? text
                : options.get(VALUE_PREFIX + field),
        options,
        budget);
  }

  /** The parameters that apply to a search. */
  static List<String> of(RecordSearch search) {
    Stream<String> values = search.fields().stream().map(field -> VALUE_PREFIX + field);
    return Stream.of(Stream.of("f"), RecordSearch.OPTIONS.stream(), values)
        .flatMap(s -> s)
        .toList();
  }
}
