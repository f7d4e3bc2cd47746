package io.nearmiss.solr;

import io.nearmiss.closs.server.LocalShard;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.search.Query;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.common.params.SolrParams;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.schema.IndexSchema;
import org.apache.solr.schema.NumberType;
import org.apache.solr.schema.SchemaField;
import org.apache.solr.search.SolrIndexSearcher;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one search, and the way to them in a core's index.
 *
 * @param weights the doc-values field whose sums stand in for counts of documents
 */
record SearchedFields(List<TermField> all, @Nullable String weights) {
  static final List<String> PARAMETERS = List.of("f", "stored", "weights");

  /** The one field of a search for terms. */
  static SearchedFields ofTerms(RequestOptions options, SolrQueryRequest request) {
    String name = options.required("f", "the field to search");
    if (options.flag("stored", false) && !TermField.textField(request.getSchema(), name).stored()) {
      throw new IllegalArgumentException(
          "field \"" + name + "\" is not stored: leave out stored=true");
    }
    return of(List.of(name), options, request);
  }

  /** The fields of a record, which are matched by their whole values. */
  static SearchedFields ofRecord(List<String> names, SolrQueryRequest request) {
    return of(names, Parameters.asOptions(SolrParams.of("stored", "true")), request);
  }

  /** The indexed fields of a text query. */
  static SearchedFields ofText(List<String> names, SolrQueryRequest request) {
    return of(names, Parameters.asOptions(SolrParams.of()), request);
  }

  /** The fields that another core wrote with {@link #asParameters}. */
  static SearchedFields ofPeer(RequestOptions options, SolrQueryRequest request) {
    options.required("f", "the fields to search");
    return of(options.all("f"), options, request);
  }

  private static SearchedFields of(
      List<String> names, RequestOptions options, SolrQueryRequest request) {
    IndexSchema schema = request.getSchema();
    ParserSettings settings = ParserSettings.of(request.getCore());
    boolean stored = options.flag("stored", false);
    List<TermField> fields =
        names.stream().map(name -> TermField.of(name, stored, schema, settings)).toList();
    String weights = options.get("weights");
    if (weights != null && !canWeigh(schema.getFieldOrNull(weights))) {
      throw options.wrong("weights", "a single-valued int or long field with docValues");
    }
    return new SearchedFields(fields, weights);
  }

  private static boolean canWeigh(@Nullable SchemaField field) {
    NumberType type = field == null ? null : field.getType().getNumberType();
    return field != null
        && (type == NumberType.INTEGER || type == NumberType.LONG)
        && field.hasDocValues()
        && !field.multiValued();
  }

  TermField first() {
    return all.get(0);
  }

  List<String> names() {
    return all.stream().map(each -> each.field().getName()).toList();
  }

  ModifiableSolrParams asParameters() {
    ModifiableSolrParams params = new ModifiableSolrParams();
    params.set("f", names().toArray(String[]::new));
    params.set("stored", all.stream().anyMatch(TermField::wholeValues));
    if (weights != null) {
      params.set("weights", weights);
    }
    return params;
  }

  /** These fields in one core, under the current request's time-out. */
  LocalShard in(SolrQueryRequest request, @Nullable Query filter, RequestBudget budget)
      throws IOException {
    SolrIndexSearcher index = request.getSearcher();
    boolean hasWeights = weights != null && index.getFieldInfos().fieldInfo(weights) != null;
    return new LocalShard(
        readerOf(index),
        namesInReader(),
        hasWeights ? weights : null,
        filter,
        RequestLimits.timeout(),
        (text, options) -> new TextSearch(options, request, false).counted(text, budget));
  }

  /** A reader that has all of these fields' terms. */
  DirectoryReader readerOf(SolrIndexSearcher index) throws IOException {
    return areIndexed() ? index.getRawReader() : values().wrap(index.getRawReader());
  }

  /** A query of {@link #namesInReader}, as Solr's searcher can run it. */
  Query runnable(Query query) {
    return areIndexed() ? query : new WholeValuesQuery(query, values());
  }

  List<String> namesInReader() {
    return all.stream().map(TermField::nameInReader).toList();
  }

  private boolean areIndexed() {
    return all.stream().allMatch(TermField::hasIndexedTerms);
  }

  private WholeValues values() {
    WholeValues values = new WholeValues();
    for (TermField each : all) {
      if (!each.hasIndexedTerms()) {
        values = values.with(each.field().getName());
      }
    }
    return values;
  }
}
