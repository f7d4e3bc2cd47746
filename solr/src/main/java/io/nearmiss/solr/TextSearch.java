package io.nearmiss.solr;

import io.nearmiss.closs.expand.Expander;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.dindex.text.Typos;
import io.nearmiss.dindex.text.Variants;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.Query;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.util.SolrPluginUtils;

/** A search for words with typos allowed: {@link TextQueryBuilder} by parameters. */
final class TextSearch {
  static final List<String> PARAMETERS =
      List.of(
          "match",
          "f",
          "companion",
          "typos",
          "typosInCodes",
          "prefixLength",
          "splits",
          "asYouType",
          "expand");

  private final Options options;
  private final SolrQueryRequest request;
  private final Caps caps;
  private final List<String> fields = new ArrayList<>();
  private final List<String> companions = new ArrayList<>();
  private TextQueryBuilder builder;

  TextSearch(Options options, SolrQueryRequest request, Caps caps) throws IOException {
    this.options = options;
    this.request = request;
    this.caps = caps;
    builder = new TextQueryBuilder(request.getSchema().getQueryAnalyzer()).withTypos(typos());
    addFields();
    options.all("companion").forEach(this::addCompanion);
    builder = options.flag("splits", true) ? builder : builder.withoutSplitsAndJoins();
    builder = options.flag("asYouType", false) ? builder.asYouType() : builder;
    builder = options.flag("expand", false) ? builder.withVariants(published()) : builder;
  }

  List<String> fields() {
    return List.copyOf(fields);
  }

  Query query(String text) {
    return switch (options.required("match", "all, any or phrase")) {
      case "all" -> builder.allWords(text);
      case "any" -> builder.anyWords(text);
      case "phrase" -> builder.phrase(text);
      default -> throw options.wrong("match", "all, any or phrase");
    };
  }

  private Typos typos() {
    Typos typos;
    if (options.has("typos") && !"auto".equals(options.get("typos"))) {
      typos = Typos.radius(caps.typos().check("typos", options.number("typos", 0, 0)));
    } else if (caps.typos().most() >= 2) {
      typos = Typos.AUTO;
    } else {
      typos = caps.typos().most() == 1 ? Typos.byLength(4, Integer.MAX_VALUE) : Typos.NONE;
    }
    typos = options.flag("typosInCodes", false) ? typos.evenInCodes() : typos;
    return typos.withRequiredPrefix(options.number("prefixLength", 0, 0));
  }

  private void addFields() {
    Map<String, Float> boosts;
    try {
      boosts = SolrPluginUtils.parseFieldBoosts(options.all("f").toArray(String[]::new));
    } catch (NumberFormatException e) {
      throw options.wrong("f", "fields with optional boosts, such as name^3 description");
    }
    if (boosts.isEmpty()) {
      throw new IllegalArgumentException("f is missing: give the fields to search");
    }
    boosts.keySet().stream().sorted().map(this::indexed).forEach(fields::add);
    for (String field : fields) {
      builder = builder.withField(field, Objects.requireNonNullElse(boosts.get(field), 1f));
    }
  }

  private void addCompanion(String pair) {
    String[] names = pair.split(":", -1);
    if (names.length != 2 || !fields.contains(names[0])) {
      throw options.wrong("companion", "a searched field, a colon and its unstemmed twin");
    }
    companions.add(indexed(names[1]));
    builder = builder.withCompanion(names[0], names[1]);
  }

  private String indexed(String name) {
    if (!TermField.textField(request.getSchema(), name).indexed()) {
      throw new IllegalArgumentException(
          "field \"" + name + "\" is not indexed, so it has no words: leave out match");
    }
    return name;
  }

  private Variants published() throws IOException {
    PublishedClusters published = ClustersHandler.of(request.getCore());
    Map<String, Expander> expanders = new HashMap<>();
    for (List<String> names : List.of(fields, companions)) {
      for (String name : names) {
        // A dynamic field has endless names, and each that is asked for is remembered.
        if (SegmentTerms.exists(request.getSearcher().getRawReader(), name)) {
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
  }
}
