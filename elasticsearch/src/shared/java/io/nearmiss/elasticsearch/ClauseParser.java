package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.QueryClause;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.elasticsearch.common.ParsingException;
import org.elasticsearch.index.query.AbstractQueryBuilder;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.xcontent.XContentParser;
import org.elasticsearch.xcontent.XContentParser.Token;
import org.jspecify.annotations.Nullable;

/** Reads the JSON of one query. */
final class ClauseParser {
  private final XContentParser json;
  private final Map<String, Object> body = new LinkedHashMap<>();
  private float boost = AbstractQueryBuilder.DEFAULT_BOOST;
  private @Nullable String queryName;
  private @Nullable QueryBuilder preFilter;

  ClauseParser(XContentParser json) {
    this.json = json;
  }

  NearMissQueryBuilder query(String name, SearchInterceptor searches) throws IOException {
    try {
      String field = null;
      if (name.equals(QueryClause.OF_FIELD)) {
        field = readField();
      } else {
        readOptions();
      }
      QueryClause clause = new QueryClause(name, field, body);
      if (preFilter != null) {
        clause.checkTakesPreFilter();
      }
      return new NearMissQueryBuilder(clause, preFilter, searches)
          .boost(boost)
          .queryName(queryName);
    } catch (IllegalArgumentException wrong) {
      throw new ParsingException(json.getTokenLocation(), "[{}] {}", name, wrong.getMessage());
    }
  }

  private String readField() throws IOException {
    if (json.nextToken() != Token.FIELD_NAME) {
      throw new IllegalArgumentException(
          "the field is missing: write {\"FIELD\": {\"value\": ...}}");
    }
    String field = json.currentName();
    if (json.nextToken() == Token.START_OBJECT) {
      readOptions();
    } else {
      body.put("value", value());
    }
    if (json.nextToken() != Token.END_OBJECT) {
      throw new IllegalArgumentException(
          "takes one field with its options inside, but \"%s\" stands beside \"%s\""
              .formatted(json.currentName(), field));
    }
    return field;
  }

  private void readOptions() throws IOException {
    while (json.nextToken() == Token.FIELD_NAME) {
      String option = json.currentName();
      json.nextToken();
      switch (option) {
        case "boost" -> boost = boost();
        case "_name" -> queryName = String.valueOf(value());
        case QueryClause.PRE_FILTER -> preFilter = NearMissQueryBuilder.parseInner(json);
        default -> body.put(option, value());
      }
    }
  }

  private float boost() throws IOException {
    try {
      return Float.parseFloat(String.valueOf(value()));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("boost must be a number", e);
    }
  }

  private @Nullable Object value() throws IOException {
    return switch (json.currentToken()) {
      case START_OBJECT -> json.mapOrdered();
      case START_ARRAY -> json.list();
      default -> json.textOrNull();
    };
  }
}
