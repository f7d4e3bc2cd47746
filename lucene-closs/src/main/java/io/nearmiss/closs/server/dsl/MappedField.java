package io.nearmiss.closs.server.dsl;

import java.util.List;
import org.apache.lucene.analysis.Analyzer;

/**
 * A field as an index's mapping describes it.
 *
 * @param name its name in Lucene, which differs from the one that was asked for if that is an alias
 * @param type its type in the mapping
 * @param analyzer its search analyzer, or the normaliser of a keyword field
 */
public record MappedField(String name, String type, boolean isIndexed, Analyzer analyzer) {
  private static final String KEYWORD = "keyword";

  /** No metadata field has one of these types, so none can be searched. */
  private static final List<String> TYPES =
      List.of(KEYWORD, "text", "match_only_text", "search_as_you_type", "annotated_text");

  boolean isSearchable() {
    return isIndexed && TYPES.contains(type);
  }

  MappedField searchable() {
    if (!TYPES.contains(type)) {
      throw new IllegalArgumentException(
          "field \"%s\" is of type %s; only keyword and text fields have spellings"
              .formatted(name, type));
    }
    if (!isIndexed) {
      throw new IllegalArgumentException(
          "field \"" + name + "\" is not indexed, so it has no terms to search");
    }
    return this;
  }

  void checkHasWholeValues() {
    if (!type.equals(KEYWORD)) {
      throw new IllegalArgumentException(
          "field \"%s\" has words but no whole values to match: give a keyword field"
              .formatted(name));
    }
  }

  /** A text as one term: lower-cased, say, but never cut up. */
  String asTerm(String text) {
    return analyzer.normalize(name, text).utf8ToString();
  }
}
