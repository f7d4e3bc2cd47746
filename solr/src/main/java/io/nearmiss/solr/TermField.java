package io.nearmiss.solr;

import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.util.List;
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

  static TermField of(Options options, IndexSchema schema, Caps caps) {
    SchemaField field = textField(schema, options.required("f", "the field to search"));
    // A schema may leave a field unsearchable on purpose, and no request should undo that.
    if (!field.indexed()
        && !field.hasDocValues()
        && !caps.storedOnlyFields().contains(field.getName())) {
      throw new IllegalArgumentException(
          "field \"%s\" is only stored; to search it, list it in the query parser's storedOnlyFields"
              .formatted(field.getName()));
    }
    boolean wholeValues = options.flag("stored", false);
    if (wholeValues && !field.stored()) {
      throw new IllegalArgumentException(
          "field \"" + field.getName() + "\" is not stored: leave out stored=true");
    }
    String weights = options.get("weights");
    if (weights != null && !canWeigh(schema.getFieldOrNull(weights))) {
      throw options.wrong("weights", "a single-valued int or long field with docValues");
    }
    return new TermField(field, wholeValues, weights);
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

  /** The name under which the libraries find the terms. */
  String name() {
    return wholeValues ? "stored(" + field.getName() + ")" : field.getName();
  }

  /** A reader in which {@link #name} has the terms. */
  DirectoryReader readerOf(SolrIndexSearcher index) throws IOException {
    return hasIndexedTerms() ? index.getRawReader() : values().wrap(index.getRawReader());
  }

  /** A query of {@link #name}, as Solr's searcher can run it. */
  Query runnable(Query query) {
    return new LimitedQuery(hasIndexedTerms() ? query : new WholeValuesQuery(query, values()));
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

  /** The start of a question to the shards about these terms. */
  ModifiableSolrParams question(ShardAnswers.Topic topic) {
    ModifiableSolrParams question = new ModifiableSolrParams();
    question.set(ShardAnswers.TOPIC, topic.name());
    question.set("f", field.getName());
    question.set("stored", wholeValues);
    if (weights != null) {
      question.set("weights", weights);
    }
    return question;
  }
}
