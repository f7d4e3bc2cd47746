package io.nearmiss.solr;

import io.nearmiss.closs.server.RequestCaps;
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
 * {!nearmiss f=name best=1}a name
 * {!nearmiss f="name^3 description" match=all}some words
 * </pre>
 *
 * <p>Its settings are the {@link RequestCaps}, which bind the handlers too, and {@code
 * storedOnlyFields}, the fields whose stored values may be searched.
 */
public final class NearMissQParserPlugin extends QParserPlugin {
  /** The name to register it under, by which the handler finds its caps. */
  static final String NAME = "nearmiss";

  private ParserSettings settings = ParserSettings.DEFAULT;

  /** For Solr, which then calls {@link #init}. */
  public NearMissQParserPlugin() {}

  @Override
  public void init(NamedList<?> args) {
    settings = ParserSettings.read(args.toSolrParams());
  }

  ParserSettings settings() {
    return settings;
  }

  @Override
  public QParser createParser(
      @Nullable String text,
      @Nullable SolrParams localParams,
      SolrParams params,
      SolrQueryRequest request) {
    return new NearMissQParser(text, localParams, params, request, settings);
  }
}
