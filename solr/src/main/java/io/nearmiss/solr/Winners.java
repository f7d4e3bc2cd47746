package io.nearmiss.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.closs.server.TwoPhaseSearch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.solr.common.params.CommonParams;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.common.params.ShardParams;
import org.apache.solr.common.params.SolrParams;
import org.apache.solr.handler.component.ResponseBuilder;
import org.apache.solr.search.SyntaxError;
import org.jspecify.annotations.Nullable;

/**
 * Runs the first phase of a {@link TwoPhaseSearch} while its query is parsed. The node that takes
 * the request asks the shards, and adds the winners to the request's parameters. Solr sends those
 * on, so each shard, parsing the same query, finds them there.
 *
 * @param preFilters what a document must match for its values to compete
 * @param alsoFq whether it must also match the request's {@code fq}
 */
record Winners(
    TwoPhaseSearch search, SearchedFields fields, List<String> preFilters, boolean alsoFq) {
  private static final String PREFIX = "nearmiss.winners.";

  /**
   * The winners, from the request's parameters if they are there, and else from the shards. Null if
   * the query stands where only the shards parse it, or among its own filters.
   */
  byte @Nullable [] find(ResponseBuilder request, RequestLimits limits)
      throws IOException, SyntaxError {
    String name = parameterName();
    SolrParams params = request.req.getParams();
    Map<Object, Object> begun = request.req.getContext();
    if (params.getBool(ShardParams.IS_SHARD, false) || begun.containsKey(name)) {
      String sent = params.get(name);
      return sent == null ? null : Base64.getUrlDecoder().decode(sent);
    }
    begun.put(name, true);
    // Without a value until it is known, so that a query that filters itself is refused.
    setParameter(request, name, null);
    List<String> filters = new ArrayList<>(preFilters);
    filters.addAll(alsoFq ? Parameters.all(params, CommonParams.FQ) : List.of());
    byte[] winners =
        search.pickWinners(new SolrShards(request, fields, filters, limits), limits.budget());
    setParameter(request, name, Base64.getUrlEncoder().encodeToString(winners));
    return winners;
  }

  /** The same on every core. A shard's handler may append to fq, so its values are left out. */
  private String parameterName() {
    ModifiableSolrParams identity = fields.asParameters().set("alsoFq", alsoFq);
    identity.set("search", Base64.getUrlEncoder().encodeToString(search.identity()));
    identity.set("preFilter", preFilters.toArray(String[]::new));
    return PREFIX + UUID.nameUUIDFromBytes(identity.toQueryString().getBytes(UTF_8));
  }

  private static void setParameter(ResponseBuilder request, String name, @Nullable String value) {
    ModifiableSolrParams params = new ModifiableSolrParams(request.req.getParams());
    if (value == null) {
      params.remove(name);
    } else {
      params.set(name, value);
    }
    request.req.setParams(params);
  }
}
