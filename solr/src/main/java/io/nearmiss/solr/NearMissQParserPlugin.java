package io.nearmiss.solr;

import org.apache.solr.common.params.SolrParams;
import org.apache.solr.common.util.NamedList;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.search.QParser;
import org.apache.solr.search.QParserPlugin;
import org.jspecify.annotations.Nullable;

/**
 * Finds documents despite misspellings.
 *
 * <pre>
 * {!nearmiss f=name radius=3}text
 * {!nearmiss f=name nearest=6}text
 * {!nearmiss f="name^3 description" match=all}some words
 * </pre>
 *
 * <p>Its settings {@code maxRadius}, {@code maxNearest}, {@code maxTypos}, {@code maxQueryLength}
 * and {@code maxTerms} cap what a request may ask of it and of the {@link NearMissHandler}. A field
 * that is only stored can be searched once it is listed in {@code storedOnlyFields}.
 */
public final class NearMissQParserPlugin extends QParserPlugin {
  /** The name to register it under, by which the handler finds its caps. */
  static final String NAME = "nearmiss";

  private Caps caps = Caps.DEFAULT;

  /** For Solr, which then calls {@link #init}. */
  public NearMissQParserPlugin() {}

  @Override
  public void init(NamedList<?> settings) {
    caps = Caps.of(settings.toSolrParams());
  }

  Caps caps() {
    return caps;
  }

  @Override
  public QParser createParser(
      @Nullable String text,
      @Nullable SolrParams localParams,
      SolrParams params,
      SolrQueryRequest request) {
    return new NearMissQParser(text, localParams, params, request, caps);
  }
}
