package io.nearmiss.solr;

import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.closs.server.RequestOptions;
import java.util.List;
import java.util.stream.Stream;
import org.apache.solr.common.params.SolrParams;
import org.apache.solr.core.SolrCore;

/**
 * The operator's settings of the query parser, which bind the handlers too.
 *
 * @param storedOnlyFields the fields whose stored values may be searched
 */
record ParserSettings(RequestCaps caps, List<String> storedOnlyFields) {
  static final ParserSettings DEFAULT = new ParserSettings(RequestCaps.DEFAULT, List.of());

  private static final String STORED_ONLY_FIELDS = "storedOnlyFields";

  static ParserSettings read(SolrParams params) {
    RequestOptions settings = Parameters.asOptions(params);
    Stream<String> caps = Stream.of(Cap.values()).map(Cap::setting);
    settings.allowOnly(
        Stream.concat(caps, Stream.of(STORED_ONLY_FIELDS)).toList(), List.of("name", "class"));
    return new ParserSettings(new RequestCaps(settings), settings.names(STORED_ONLY_FIELDS));
  }

  static ParserSettings of(SolrCore core) {
    return core.getQueryPlugin(NearMissQParserPlugin.NAME) instanceof NearMissQParserPlugin parser
        ? parser.settings()
        : DEFAULT;
  }
}
