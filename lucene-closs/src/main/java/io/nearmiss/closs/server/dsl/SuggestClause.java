package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Suggester;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One use of the suggester: {@code {"nearmiss": {"field": "FIELD", "size": 5}}}. A {@link
 * Coordinator} finds the suggestions before the search, and each shard then repeats them.
 *
 * @param body the options as they were given
 */
public record SuggestClause(Map<String, Object> body) {
  /** The suggester's name. */
  public static final String NAME = "nearmiss";

  private static final int DEFAULT_SIZE = 5;

  /**
   * The suggestions for a part of the text.
   *
   * @param options their scores, the best first
   */
  public record Entry(String text, int offset, int length, Map<String, Float> options) {}

  /** Refuses an option that does not apply. */
  public SuggestClause {
    body = Collections.unmodifiableMap(new LinkedHashMap<>(body));
    JsonOptions json = new JsonOptions(body);
    json.allowOnly(List.of("field", "size", "didYouMean"));
    json.rest().required("field", "the field whose words are suggested");
  }

  private RequestOptions options() {
    return new JsonOptions(body).rest();
  }

  /** The field whose words are suggested. */
  public String field() {
    return String.valueOf(body.get("field"));
  }

  Object find(String text, RecordedTokens tokens, Suggester suggester, RequestBudget budget)
      throws IOException {
    int size = budget.caps().count(options(), "size", DEFAULT_SIZE, Cap.NEAREST);
    if (options().flag("didYouMean", false)) {
      Map<String, Float> meant = new LinkedHashMap<>();
      suggester.correct(text, tokens).ifPresent(c -> meant.put(c.text(), (float) c.confidence()));
      return List.of(List.of(text, 0, text.length(), meant));
    }
    List<Object> entries = new ArrayList<>();
    for (RecordedTokens.Token word : tokens.tokens) {
      budget.addClause(word.term(), 1);
      Map<String, Float> ranked = new LinkedHashMap<>();
      for (Neighbor suggestion : suggester.suggest(word.term(), size)) {
        ranked.put(suggestion.term(), 1f / (1 + ranked.size()));
      }
      entries.add(List.of(word.term(), word.start(), word.end() - word.start(), ranked));
    }
    return entries;
  }

  /** The entries in what {@link Coordinator#suggest} gave, for a shard to repeat. */
  public static List<Entry> entries(@Nullable Object findings, ShardLimits limits) {
    if (findings == null) {
      throw new IllegalArgumentException("the nearmiss suggester works only in a search request");
    }
    if (Coordinator.TIMED_OUT.equals(findings)) {
      limits.markLate();
      return List.of();
    }
    return ((List<?>) findings)
        .stream()
            .map(e -> new Entry(Wire.part(e, 0), Wire.part(e, 1), Wire.part(e, 2), Wire.part(e, 3)))
            .toList();
  }
}
