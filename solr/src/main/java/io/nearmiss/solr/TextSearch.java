package io.nearmiss.solr;

import io.nearmiss.closs.expand.Expander;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.closs.server.TextOptions;
import io.nearmiss.closs.server.TextWordsQuestion;
import io.nearmiss.closs.server.TwoPhaseSearch;
import io.nearmiss.dindex.text.TextQuery;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.dindex.text.Variants;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.Query;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.util.SolrPluginUtils;

/** The fields, companions and clusters of a {@code match} query, checked against the schema. */
final class TextSearch {
  static final List<String> PARAMETERS =
      Stream.concat(TextOptions.NAMES.stream(), Stream.of("f", "companion", "expand")).toList();

  private static final String EXPAND = "expand";
  private static final String OWN_EXPAND = "nearmiss.expand";
  private static final List<String> WITH_BOTH_EXPANDS =
      Stream.concat(PARAMETERS.stream(), Stream.of(OWN_EXPAND)).toList();
  private static final List<String> UNDER_DEF_TYPE =
      WITH_BOTH_EXPANDS.stream().filter(name -> !name.equals(EXPAND)).toList();

  private final RequestOptions options;
  private final SolrQueryRequest request;

  private final Map<String, Float> boosts;
  private final List<String> fields;

  /** The unstemmed twin of each field that has one. */
  private final Map<String, String> companions = new TreeMap<>();

  /**
   * Reads a search.
   *
   * @param isDefType whether the options are the request's own parameters, among which {@code
   *     expand} is the switch of Solr's ExpandComponent
   */
  TextSearch(RequestOptions given, SolrQueryRequest request, boolean isDefType) {
    options = given.only(isDefType ? UNDER_DEF_TYPE : WITH_BOTH_EXPANDS);
    this.request = request;

    boosts = boostsIn(options);
    fields = boosts.keySet().stream().sorted().map(this::indexed).toList();
    for (String pair : options.all("companion")) {
      String[] names = pair.split(":", -1);
      if (names.length != 2 || !boosts.containsKey(names[0])) {
        throw options.wrong("companion", "a searched field, a colon and its unstemmed twin");
      }
      companions.put(names[0], indexed(names[1]));
    }
  }

  private static Map<String, Float> boostsIn(RequestOptions options) {
    Map<String, Float> boosts;
    try {
      boosts = SolrPluginUtils.parseFieldBoosts(options.all("f").toArray(String[]::new));
    } catch (NumberFormatException e) {
      throw options.wrong("f", "fields with optional boosts, such as name^3 description");
    }
    if (boosts.isEmpty()) {
      throw new IllegalArgumentException("f is missing: give the fields to search");
    }
    return boosts;
  }

  private String indexed(String name) {
    if (!TermField.textField(request.getSchema(), name).indexed()) {
      throw new IllegalArgumentException(
          "field \"" + name + "\" is not indexed, so it has no words: leave out match");
    }
    return name;
  }

  List<String> fields() {
    return fields;
  }

  /** How many times the text is analysed. */
  int fieldsRead() {
    return fields.size() + companions.size();
  }

  /** The query for a text, which is first counted in the request's budget. */
  Query counted(String text, RequestBudget budget) throws IOException {
    budget.addClause(text, fieldsRead());
    return query(text, budget.caps());
  }

  /** The first phase of that query on several shards. */
  TwoPhaseSearch overShards(TextQuery query) {
    return new TextWordsQuestion(query.text(), options, (text, same) -> query);
  }

  private Query query(String text, RequestCaps caps) throws IOException {
    TextQueryBuilder builder = new TextQueryBuilder(request.getSchema().getQueryAnalyzer());
    for (String field : fields) {
      builder = builder.withField(field, Objects.requireNonNullElse(boosts.get(field), 1f));
    }
    for (var companion : companions.entrySet()) {
      builder = builder.withCompanion(companion.getKey(), companion.getValue());
    }
    boolean expands = options.flag(EXPAND, false) || options.flag(OWN_EXPAND, false);
    builder = expands ? builder.withVariants(published()) : builder;
    return TextOptions.query(text, builder, options, caps);
  }

  private Variants published() throws IOException {
    PublishedClusters published = ClustersHandler.of(request.getCore());
    Map<String, Expander> expanders = new HashMap<>();
    for (Collection<String> names : List.of(fields, companions.values())) {
      for (String name : names) {
        // A dynamic field has endless names, and each that is asked for is remembered.
        if (request.getSearcher().getFieldInfos().fieldInfo(name) != null) {
          expanders.put(name, published.of(name).expander());
        }
      }
    }
    return new InForce(expanders);
  }

  /** Each publication has its own expander, so no cached result outlives its clusters. */
  private record InForce(Map<String, Expander> expanders) implements Variants {
    @Override
    public Collection<String> of(IndexReader reader, String field, String word) throws IOException {
      Expander expander = expanders.get(field);
      return expander == null ? List.of() : expander.of(reader, field, word);
    }

    @Override
    public boolean dependOnReader() {
      return false;
    }
  }
}
