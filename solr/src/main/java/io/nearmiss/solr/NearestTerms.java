package io.nearmiss.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.closs.server.NeighborSearch;
import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.dindex.Neighbor;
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

/**
 * Settles a nearest query for the whole collection while it is parsed. The node that takes the
 * request asks the shards for their nearest terms, and adds the winners to the request's
 * parameters. Solr sends those on, so each shard, parsing the same query, finds them there.
 *
 * @param preFilters what a document must match for its terms to compete
 * @param alsoFq whether it must also match the request's {@code fq}
 */
record NearestTerms(
    TermField field, NeighborSearch search, List<String> preFilters, boolean alsoFq) {
  private static final String PREFIX = "nearmiss.terms.";

  /** Stands before the terms, since a parameter without values would not be sent. */
  private static final String HEADER = "nearest";

  /** A {@link Neighbor} and its string without the characters. */
  private static final int BYTES_PER_TERM = 80;

  static long bytesOf(List<Neighbor> terms) {
    return terms.stream().mapToLong(each -> BYTES_PER_TERM + 2L * each.term().length()).sum();
  }

  /** The terms, from the request's parameters if they are there, and else from the shards. */
  List<Neighbor> settle(ResponseBuilder request, RequestLimits limits)
      throws IOException, SyntaxError {
    String name = parameterName();
    SolrParams params = request.req.getParams();
    Map<Object, Object> begun = request.req.getContext();
    if (params.getBool(ShardParams.IS_SHARD, false) || begun.containsKey(name)) {
      return read(Parameters.all(params, name), limits.budget().caps());
    }
    begun.put(name, true);
    // Without values until they are known, so that a query that filters itself is refused.
    setParameter(request, name, List.of());
    List<String> filters = new ArrayList<>(preFilters);
    filters.addAll(alsoFq ? Parameters.all(params, CommonParams.FQ) : List.of());
    List<Neighbor> nearest =
        search.askOf(new SolrShards(request, field, filters, limits), limits.budget());
    List<String> values = new ArrayList<>(List.of(HEADER));
    nearest.forEach(neighbor -> values.add(neighbor.distance() + " " + neighbor.term()));
    setParameter(request, name, values);
    return nearest;
  }

  /** The same on every core. A shard's handler may append to fq, so its values are left out. */
  private String parameterName() {
    ModifiableSolrParams identity = field.asParameters().set("alsoFq", alsoFq);
    identity.set("search", Base64.getEncoder().encodeToString(search.toBytes(1)));
    identity.set("preFilter", preFilters.toArray(String[]::new));
    return PREFIX + UUID.nameUUIDFromBytes(identity.toQueryString().getBytes(UTF_8));
  }

  private static void setParameter(ResponseBuilder request, String name, List<String> values) {
    ModifiableSolrParams params = new ModifiableSolrParams(request.req.getParams());
    if (values.isEmpty()) {
      params.remove(name);
    } else {
      params.set(name, values.toArray(String[]::new));
    }
    request.req.setParams(params);
  }

  private static List<Neighbor> read(List<String> values, RequestCaps caps) {
    if (values.isEmpty()) {
      throw new IllegalArgumentException(
          "the nearest terms of the collection cannot be settled here: use nearest in q, fq or"
              + " hl.q, and not among its own filters, with one release of nearmiss on all nodes");
    }
    caps.check(Cap.NEAREST, "the number of nearest terms", values.size() - 1);
    List<Neighbor> terms = new ArrayList<>();
    for (String value : values.subList(1, values.size())) {
      int space = Math.max(0, value.indexOf(' '));
      int distance = Integer.parseInt(value.substring(0, space));
      terms.add(new Neighbor(value.substring(space + 1), distance, 0));
    }
    return terms;
  }
}
