package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.NodeCache;
import io.nearmiss.closs.server.RequestOptions.Style;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.elasticsearch.action.ActionListener;
import org.elasticsearch.action.admin.cluster.node.info.NodesInfoRequest;
import org.elasticsearch.client.internal.node.NodeClient;
import org.elasticsearch.rest.BaseRestHandler;
import org.elasticsearch.rest.RestRequest;
import org.elasticsearch.rest.action.RestToXContentListener;
import org.elasticsearch.xcontent.ToXContentObject;

/** Shows the cache's figures on the node that takes the request. */
final class CacheStatsHandler extends BaseRestHandler {
  @Override
  public String getName() {
    return "nearmiss_cache_stats";
  }

  @Override
  public List<Route> routes() {
    return List.of(new Route(RestRequest.Method.GET, "/_nearmiss/cache"));
  }

  /** The server checks rights on actions only, so the node is first asked for its own details. */
  @Override
  protected RestChannelConsumer prepareRequest(RestRequest request, NodeClient client) {
    return channel -> {
      ActionListener<ToXContentObject> reply = new RestToXContentListener<>(channel);
      client
          .admin()
          .cluster()
          .nodesInfo(
              new NodesInfoRequest("_local").clear(),
              ActionListener.wrap(
                  local -> reply.onResponse(figuresOf(local.getNodes().get(0).getNode().getName())),
                  reply::onFailure));
    };
  }

  private static ToXContentObject figuresOf(String node) {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("node", node);
    NodeCache.figures()
        .forEach((name, figure) -> figures.put(Style.SNAKE_CASE.spell(name), figure));
    return (json, parameters) -> json.map(figures);
  }
}
