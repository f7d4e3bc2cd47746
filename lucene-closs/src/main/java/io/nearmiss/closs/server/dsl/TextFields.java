package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.TextOptions;
import io.nearmiss.dindex.text.TextQueryBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;

/** The fields of a search box in one index: wildcards expanded, and unmapped fields left out. */
final class TextFields {
  private final QueryClause clause;
  private final IndexMapping mapping;
  private final Map<String, Float> boosts = new TreeMap<>();
  private final Map<String, String> companions = new TreeMap<>();
  private final Map<String, Analyzer> analyzers = new HashMap<>();

  TextFields(QueryClause clause, IndexMapping mapping) {
    this.clause = clause;
    this.mapping = mapping;
    for (String written : clause.fields) {
      int caret = written.lastIndexOf('^');
      String pattern = caret < 0 ? written : written.substring(0, caret);
      float boost = caret < 0 ? 1 : boostIn(written, caret);
      named(pattern).forEach(field -> boosts.merge(field, boost, (a, b) -> a * b));
    }
    clause.companions.forEach(this::addCompanion);
  }

  private static float boostIn(String written, int caret) {
    try {
      return Float.parseFloat(written.substring(caret + 1));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "fields must have optional boosts, such as name^3, not \"" + written + "\"", e);
    }
  }

  /** As in the servers' own queries, a wildcard passes over the fields that cannot be searched. */
  private List<String> named(String pattern) {
    boolean isWild = pattern.contains("*");
    List<String> found = new ArrayList<>();
    for (String name : isWild ? mapping.namesLike(pattern) : List.of(pattern)) {
      MappedField field = mapping.field(name);
      if (field != null && (!isWild || field.isSearchable())) {
        analyzers.put(field.name(), field.searchable().analyzer());
        found.add(field.name());
      }
    }
    return found;
  }

  private void addCompanion(String stemmed, String twin) {
    for (String field : named(stemmed)) {
      if (!boosts.containsKey(field)) {
        throw new IllegalArgumentException(
            "companion names \"" + stemmed + "\", which is not among the searched fields");
      }
      named(twin).forEach(companion -> companions.put(field, companion));
    }
  }

  /** How many times the text is analysed. */
  int count() {
    return boosts.size() + companions.size();
  }

  Query query(RequestCaps caps) {
    if (boosts.isEmpty()) {
      return new MatchNoDocsQuery("none of the fields is mapped");
    }
    try (Analyzer perField =
        new PerFieldAnalyzerWrapper(analyzers.values().iterator().next(), analyzers)) {
      TextQueryBuilder builder = new TextQueryBuilder(perField);
      for (var field : boosts.entrySet()) {
        builder = builder.withField(field.getKey(), field.getValue());
      }
      for (var companion : companions.entrySet()) {
        builder = builder.withCompanion(companion.getKey(), companion.getValue());
      }
      return TextOptions.query(clause.text, builder, clause.options, caps);
    }
  }
}
