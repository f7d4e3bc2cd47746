package io.nearmiss.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.ArrayList;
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
 */
final class NearestTerms {
  private static final String PREFIX = "nearmiss.terms.";

  /** Stands before the terms, since a parameter without values would not be sent. */
  private static final String HEADER = "nearest";

  private NearestTerms() {}

  /**
   * The terms of a search.
   *
   * @param preFilters what a document must match for its terms to compete
   * @param alsoFq whether it must also match the request's {@code fq}
   */
  static List<Neighbor> of(
      NeighborSearch search, List<String> preFilters, boolean alsoFq, ResponseBuilder request)
      throws IOException, SyntaxError {
    // A shard's handler may append to fq, so its values are no part of the name.
    ModifiableSolrParams identity = search.question().set("alsoFq", alsoFq);
    identity.set("preFilter", preFilters.toArray(String[]::new));
    String name = PREFIX + UUID.nameUUIDFromBytes(identity.toQueryString().getBytes(UTF_8));
    Options params = new Options(request.req.getParams());
    Map<Object, Object> begun = request.req.getContext();
    if (params.flag(ShardParams.IS_SHARD, false) || begun.containsKey(name)) {
      return read(params.all(name));
    }
    begun.put(name, true);
    // Without values until they are known, so that a query that filters itself is refused.
    setParameter(request, name, List.of());
    List<String> filters = new ArrayList<>(preFilters);
    filters.addAll(alsoFq ? params.all(CommonParams.FQ) : List.of());
    List<Neighbor> nearest =
        new CollectionTerms(new Shards(request, filters), search.field).neighbors(search);
    List<String> values = new ArrayList<>(List.of(HEADER));
    nearest.forEach(neighbor -> values.add(neighbor.distance() + " " + neighbor.term()));
    setParameter(request, name, values);
    return nearest;
  }

  private static void setParameter(ResponseBuilder request, String name, List<String> values) {
    SolrParams before = request.req.getParams();
    ModifiableSolrParams after = new ModifiableSolrParams(before);
    if (values.isEmpty()) {
      after.remove(name);
    } else {
      after.set(name, values.toArray(String[]::new));
    }
    request.req.setParams(after);
  }

  private static List<Neighbor> read(List<String> values) {
    if (values.isEmpty()) {
      throw new IllegalArgumentException(
          "the nearest terms of the collection cannot be settled here: use nearest in q, fq or"
              + " hl.q, and not among its own filters");
    }
    List<Neighbor> terms = new ArrayList<>();
    for (String value : values.subList(1, values.size())) {
      int space = Math.max(0, value.indexOf(' '));
      int distance = Integer.parseInt(value.substring(0, space));
      terms.add(new Neighbor(value.substring(space + 1), distance, 0));
    }
    return terms;
  }
}
