package io.nearmiss.solr;

import io.nearmiss.dindex.TermSearcher;
import java.util.List;
import org.apache.solr.common.params.SolrParams;
import org.apache.solr.core.SolrCore;

/**
 * What the operator allows a request to ask for.
 *
 * @param storedOnlyFields the fields that may be searched although Solr itself cannot search them
 */
record Caps(
    Cap radius, Cap nearest, Cap typos, Cap queryLength, Cap terms, List<String> storedOnlyFields) {
  static final Caps DEFAULT = of(SolrParams.of());

  /** A limit, with the name of the setting that changes it. */
  record Cap(String name, int most) {
    private static Cap of(Options settings, String name, int byDefault) {
      return new Cap(name, settings.number(name, 0, byDefault));
    }

    int check(String what, int value) {
      if (value > most) {
        throw new IllegalArgumentException(what + " is " + value + ", above " + this);
      }
      return value;
    }

    @Override
    public String toString() {
      return "this server's " + name + " of " + most;
    }
  }

  static Caps of(SolrParams params) {
    Options settings = new Options(params);
    settings.allowOnly(
        "name",
        "class",
        "maxRadius",
        "maxNearest",
        "maxTypos",
        "maxQueryLength",
        "maxTerms",
        "storedOnlyFields");
    Cap queryLength = Cap.of(settings, "maxQueryLength", 4096);
    if (queryLength.most > TermSearcher.MAX_QUERY_LENGTH) {
      throw new IllegalArgumentException(
          "maxQueryLength can be " + TermSearcher.MAX_QUERY_LENGTH + " at most");
    }
    return new Caps(
        Cap.of(settings, "maxRadius", 1000),
        Cap.of(settings, "maxNearest", 1000),
        Cap.of(settings, "maxTypos", 3),
        queryLength,
        Cap.of(settings, "maxTerms", 100_000),
        settings.names("storedOnlyFields"));
  }

  /** The caps on a core's query parser, which bind its handler too. */
  static Caps of(SolrCore core) {
    return core.getQueryPlugin(NearMissQParserPlugin.NAME) instanceof NearMissQParserPlugin parser
        ? parser.caps()
        : DEFAULT;
  }

  String checkLength(String text) {
    queryLength.check("the length of the text", text.length());
    return text;
  }
}
