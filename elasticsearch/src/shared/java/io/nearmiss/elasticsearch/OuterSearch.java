package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.Carrier;
import io.nearmiss.closs.server.dsl.Coordinator;
import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.QueryClause;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.elasticsearch.ExceptionsHelper;
import org.elasticsearch.action.ActionListener;
import org.elasticsearch.action.search.SearchRequest;
import org.elasticsearch.action.search.SearchResponse;
import org.elasticsearch.action.search.ShardSearchFailure;
import org.elasticsearch.action.support.PlainActionFuture;
import org.elasticsearch.action.support.TransportActions;
import org.elasticsearch.core.CheckedRunnable;
import org.elasticsearch.core.TimeValue;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.index.query.QueryRewriteContext;
import org.elasticsearch.search.builder.SearchSourceBuilder;
import org.elasticsearch.search.suggest.SuggestBuilder;
import org.elasticsearch.search.suggest.SuggestionBuilder;
import org.elasticsearch.tasks.Task;
import org.jspecify.annotations.Nullable;

/** A user's search, on the node that took it, for which questions are put to the shards. */
final class OuterSearch {
  private final SearchRequest request;
  private final Task task;
  private final NodeServices node;
  private final NodeLimits limits;
  private final Coordinator coordinator;
  private final BlockingQueue<CheckedRunnable<IOException>> awaited = new LinkedBlockingQueue<>();

  OuterSearch(SearchRequest request, Task task, NodeServices node, NodeLimits limits) {
    this.request = request;
    this.task = task;
    this.node = node;
    this.limits = limits;
    coordinator = limits.newCoordinator();
  }

  /**
   * Has a clause's findings fetched when the server runs the actions of a rewrite. The first of
   * those fetches them all, in turn, so that a request takes one thread however many it has.
   */
  void find(
      QueryClause clause,
      @Nullable QueryBuilder preFilter,
      QueryRewriteContext context,
      Consumer<Object> findings) {
    awaited.add(() -> findings.accept(coordinator.find(clause, new Questioner(preFilter))));
    context.registerAsyncAction((client, done) -> findAwaited(done));
  }

  private <T> void findAwaited(ActionListener<T> done) {
    List<CheckedRunnable<IOException>> all = new ArrayList<>();
    awaited.drainTo(all);
    if (all.isEmpty()) {
      done.onResponse(null);
      return;
    }
    node.fork(
        () -> {
          for (var finding : all) {
            finding.run();
          }
          return null;
        },
        done);
  }

  /** Replaces the request's nearmiss suggesters by ones that have their findings. */
  void findSuggestions(ActionListener<SearchRequest> done) {
    SuggestBuilder all = request.source() == null ? null : request.source().suggest();
    if (all == null || all.getSuggestions().values().stream().noneMatch(OuterSearch::isPending)) {
      done.onResponse(request);
    } else {
      node.fork(() -> request.source(request.source().shallowCopy().suggest(found(all))), done);
    }
  }

  private static boolean isPending(SuggestionBuilder<?> suggestion) {
    return suggestion instanceof NearMissSuggestionBuilder ours && !ours.hasFindings();
  }

  private SuggestBuilder found(SuggestBuilder all) throws IOException {
    SuggestBuilder found = new SuggestBuilder().setGlobalText(all.getGlobalText());
    for (var named : all.getSuggestions().entrySet()) {
      SuggestionBuilder<?> suggestion = named.getValue();
      if (suggestion instanceof NearMissSuggestionBuilder ours && !ours.hasFindings()) {
        suggestion = ours.withFindings(all.getGlobalText(), coordinator, new Questioner(null));
      }
      found.addSuggestion(named.getKey(), suggestion);
    }
    return found;
  }

  void close() {
    coordinator.close();
  }

  /** Sends a question as the only aggregation of a search of the same documents. */
  private final class Questioner implements Carrier {
    private final @Nullable QueryBuilder preFilter;

    Questioner(@Nullable QueryBuilder preFilter) {
      this.preFilter = preFilter;
    }

    @Override
    public boolean isOneShard() {
      return node.isOneShard(request);
    }

    @Override
    public Reply ask(Object question, long spentNanos) {
      SearchRequest search = searchFor(question);
      TimeValue timeout = request.source() == null ? null : request.source().timeout();
      if (timeout != null && timeout.nanos() >= 0) {
        if (spentNanos > timeout.nanos()) {
          return new Reply(List.of(), true);
        }
        search.source().timeout(TimeValue.timeValueNanos(timeout.nanos() - spentNanos));
      }
      ServerApi.prepareQuestion(search, node.threads().getThreadContext());
      PlainActionFuture<Reply> reply = new PlainActionFuture<>();
      // Elasticsearch releases the response when the listener returns.
      node.client()
          .search(
              search,
              ActionListener.wrap(
                  response -> reply.onResponse(replyIn(response)), reply::onFailure));
      return reply.actionGet();
    }

    private Reply replyIn(SearchResponse response) {
      for (ShardSearchFailure failure : response.getShardFailures()) {
        if (!TransportActions.isShardNotAvailableException(failure.getCause())) {
          throw ExceptionsHelper.convertToRuntime((Exception) failure.getCause());
        }
      }
      return new Reply(AbstractShardAnswers.in(response), response.isTimedOut());
    }

    private SearchRequest searchFor(Object question) {
      SearchSourceBuilder source = new SearchSourceBuilder().size(0).trackTotalHits(false);
      source.aggregation(new QuestionAggregation(question, preFilter, limits));
      SearchRequest search = new SearchRequest().source(source).requestCache(false);
      SearchSourceBuilder outer = Objects.requireNonNullElse(request.source(), source);

      if (preFilter != null) {
        ServerApi.passOnRequestFields(outer, source);
      }
      if (outer.pointInTimeBuilder() != null) {
        source.pointInTimeBuilder(outer.pointInTimeBuilder());
      } else {
        search.indices(request.indices()).indicesOptions(request.indicesOptions());
        search.routing(request.routing()).preference(request.preference());
      }
      if (request.allowPartialSearchResults() != null) {
        search.allowPartialSearchResults(request.allowPartialSearchResults());
      }

      search.setParentTask(node.cluster().localNode().getId(), task.getId());
      return search;
    }
  }
}
