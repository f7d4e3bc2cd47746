package io.nearmiss.solr;

import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.WholeValues;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.schema.IndexSchema;
import org.apache.solr.schema.NumberType;
import org.apache.solr.schema.SchemaField;
import org.apache.solr.schema.StrField;
import org.apache.solr.schema.TextField;
import org.apache.solr.search.SolrIndexSearcher;
import org.jspecify.annotations.Nullable;

/**
 * The terms that a request is about, checked against the schema.
 *
 * @param wholeValues whether the field's stored values stand in for its indexed terms
 * @param weights the doc-values field whose sums stand in for counts of documents
 */
record TermField(SchemaField field, boolean wholeValues, @Nullable String weights) {
  static final List<String> PARAMETERS = List.of("f", "stored", "weights");

  static TermField of(RequestOptions options, IndexSchema schema, ParserSettings settings) {
    SchemaField field = textField(schema, options.required("f", "the field to search"));
    boolean asksForStored = options.flag("stored", false);
    if (asksForStored && !field.stored()) {
      throw new IllegalArgumentException(
          "field \"" + field.getName() + "\" is not stored: leave out stored=true");
    }
    // A string field's terms and doc values are its whole values already.
    boolean wholeValues = asksForStored && field.getType() instanceof TextField;
    if (showsMoreThanSolr(field, wholeValues)
        && !settings.storedOnlyFields().contains(field.getName())) {
      throw new IllegalArgumentException(
          ("the stored values of field \"%s\" can be searched only once it is listed in the query"
                  + " parser's storedOnlyFields")
              .formatted(field.getName()));
    }
    String weights = options.get("weights");
    if (weights != null && !canWeigh(schema.getFieldOrNull(weights))) {
      throw options.wrong("weights", "a single-valued int or long field with docValues");
    }
    return new TermField(field, wholeValues, weights);
  }

  /**
   * Whether a search would reach values that Solr's own queries cannot. The schema may keep them
   * out of the index on purpose, or index them only in part, and no request should undo that.
   */
  private static boolean showsMoreThanSolr(SchemaField field, boolean wholeValues) {
    boolean areInDocValues = field.hasDocValues() && field.getType() instanceof StrField;
    return wholeValues || (!field.indexed() && field.stored() && !areInDocValues);
  }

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

  private static boolean canWeigh(@Nullable SchemaField field) {
    NumberType type = field == null ? null : field.getType().getNumberType();
    return field != null
        && (type == NumberType.INTEGER || type == NumberType.LONG)
        && field.hasDocValues()
        && !field.multiValued();
  }

  boolean hasWeightsIn(SolrIndexSearcher index) {
    return weights != null && index.getFieldInfos().fieldInfo(weights) != null;
  }

  /** One core's terms with their weights, or null if no document there has the field. */
  @Nullable TermSearcher termsIn(SolrIndexSearcher index) throws IOException {
    DirectoryReader reader = readerOf(index);
    if (!SegmentTerms.exists(reader, name())) {
      return null;
    }
    TermSearcher terms = new TermSearcher(reader, name());
    return weights != null && hasWeightsIn(index) ? terms.withWeights(weights) : terms;
  }

  /** A query for these terms, from the name under which the libraries find them. */
  Query queryFor(Function<String, Query> byName) {
    Query query = byName.apply(name());
    return hasIndexedTerms() ? query : new WholeValuesQuery(query, values());
  }

  private String name() {
    return wholeValues ? "stored(" + field.getName() + ")" : field.getName();
  }

  /** A reader in which {@link #name} has the terms. */
  DirectoryReader readerOf(SolrIndexSearcher index) throws IOException {
    return hasIndexedTerms() ? index.getRawReader() : values().wrap(index.getRawReader());
  }

  private boolean hasIndexedTerms() {
    return !wholeValues && field.indexed();
  }

  private WholeValues values() {
    return new WholeValues().with(field.getName(), name());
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

  /** The parameters from which another core reads the same field. */
  ModifiableSolrParams asParameters() {
    ModifiableSolrParams params = new ModifiableSolrParams();
    params.set("f", field.getName());
    params.set("stored", wholeValues);
    if (weights != null) {
      params.set("weights", weights);
    }
    return params;
  }
}
