package io.nearmiss.solr;

import io.nearmiss.sidecar.WholeValues;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.util.BytesRef;
import org.apache.solr.schema.IndexSchema;
import org.apache.solr.schema.SchemaField;
import org.apache.solr.schema.StrField;
import org.apache.solr.schema.TextField;

/**
 * A field whose terms a request may search, checked against the schema and the operator's settings.
 *
 * @param wholeValues whether the field's stored values stand in for its indexed terms
 */
record TermField(SchemaField field, boolean wholeValues) {
  /**
   * Checks a field.
   *
   * @param wantsWholeValues whether a text field is searched by its stored values. A string field's
   *     terms and doc values are its whole values already.
   */
  static TermField of(
      String name, boolean wantsWholeValues, IndexSchema schema, ParserSettings settings) {
    SchemaField field = textField(schema, name);
    boolean wholeValues = wantsWholeValues && field.getType() instanceof TextField;
    if (wholeValues && !field.stored()) {
      throw new IllegalArgumentException(
          "field \""
              + name
              + "\" is not stored, so it has words but no whole values: search a string field");
    }
    if (showsMoreThanSolr(field, wholeValues) && !settings.storedOnlyFields().contains(name)) {
      throw new IllegalArgumentException(
          ("the stored values of field \"%s\" can be searched only once it is listed in the query"
                  + " parser's storedOnlyFields")
              .formatted(name));
    }
    return new TermField(field, wholeValues);
  }

  /**
   * Whether a search would reach values that Solr's own queries cannot. The schema may keep them
   * out of the index on purpose, or index them only in part, and no request should undo that.
   */
  private static boolean showsMoreThanSolr(SchemaField field, boolean wholeValues) {
    boolean areInDocValues = field.hasDocValues() && field.getType() instanceof StrField;
    return wholeValues || (!field.indexed() && field.stored() && !areInDocValues);
  }

  /** A string or text field of the schema. */
  static SchemaField textField(IndexSchema schema, String name) {
    SchemaField field = schema.getFieldOrNull(name);
    if (field == null) {
      throw new IllegalArgumentException("the schema has no field \"" + name + "\"");
    }
    if (!(field.getType() instanceof StrField || field.getType() instanceof TextField)) {
      throw new IllegalArgumentException(
          "field \"%s\" is of type %s; only string and text fields have spellings"
              .formatted(name, field.getType().getTypeName()));
    }
    if (!field.indexed() && !field.stored() && !field.hasDocValues()) {
      throw new IllegalArgumentException(
          "field \"" + name + "\" is neither indexed nor stored, and has no docValues");
    }
    return field;
  }

  /** The name under which the libraries find the terms. */
  String nameInReader() {
    return wholeValues ? WholeValues.nameOf(field.getName()) : field.getName();
  }

  /** Whether the terms are in the index, and need not be made from values. */
  boolean hasIndexedTerms() {
    return !wholeValues && field.indexed();
  }

  /** Whether the terms came out of an analyzer, so that a query's text has to as well. */
  boolean isAnalysed() {
    return hasIndexedTerms() && field.getType() instanceof TextField;
  }

  /** A text as one term, folded as Solr folds a fuzzy query: lower-cased, but never cut up. */
  String asTerm(String text) {
    if (!isAnalysed()) {
      return text;
    }
    Analyzer folding = ((TextField) field.getType()).getMultiTermAnalyzer();
    BytesRef term = TextField.analyzeMultiTerm(field.getName(), text, folding);
    return term == null ? "" : term.utf8ToString();
  }
}
