package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.QueryClause;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.lucene.search.Query;
import org.elasticsearch.common.io.stream.StreamInput;
import org.elasticsearch.common.io.stream.StreamOutput;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.index.query.QueryRewriteContext;
import org.elasticsearch.index.query.SearchExecutionContext;
import org.elasticsearch.xcontent.XContentBuilder;
import org.elasticsearch.xcontent.XContentParser;
import org.jspecify.annotations.Nullable;

/** Any of nearmiss's queries. The node that takes the request rewrites it to add its findings. */
final class NearMissQueryBuilder extends LeafBuilder<NearMissQueryBuilder> implements EveryRelease {
  private final QueryClause clause;
  private final @Nullable QueryBuilder preFilter;
  private final SearchInterceptor searches;

  /** Null until the shards are asked, and then empty until they have answered. */
  private final @Nullable AtomicReference<@Nullable Object> findings;

  /** The server may rewrite again before it runs the actions that the filter has registered. */
  private volatile boolean awaitsFilter;

  NearMissQueryBuilder(
      QueryClause clause, @Nullable QueryBuilder preFilter, SearchInterceptor searches) {
    this(clause, preFilter, searches, null);
  }

  private NearMissQueryBuilder(
      QueryClause clause,
      @Nullable QueryBuilder preFilter,
      SearchInterceptor searches,
      @Nullable AtomicReference<@Nullable Object> findings) {
    this.clause = clause;
    this.preFilter = preFilter;
    this.searches = searches;
    this.findings = findings;
  }

  NearMissQueryBuilder(StreamInput in, SearchInterceptor searches) throws IOException {
    super(in);
    clause = QueryClause.fromWire(in.readGenericValue());
    preFilter = in.readOptionalNamedWriteable(QueryBuilder.class);
    Object found = in.readGenericValue();
    findings = found == null ? null : new AtomicReference<>(found);
    this.searches = searches;
  }

  @Override
  protected void doWriteTo(StreamOutput out) throws IOException {
    out.writeGenericValue(clause.toWire());
    out.writeOptionalNamedWriteable(preFilter);
    out.writeGenericValue(found());
  }

  static QueryBuilder parseInner(XContentParser json) throws IOException {
    return parseInnerQueryBuilder(json);
  }

  private @Nullable Object found() {
    return findings == null ? null : findings.get();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A builder with nothing to rewrite returns itself.
  protected QueryBuilder doRewrite(QueryRewriteContext context) throws IOException {
    OuterSearch search =
        findings == null && clause.needsFindings() ? searches.searchOf(context) : null;
    if (search == null || awaitsFilter) {
      return this;
    }
    // The filter gets its own findings first, so that no waiting thread needs another.
    QueryBuilder rewritten = preFilter == null ? null : preFilter.rewrite(context);
    if (rewritten != preFilter) {
      NearMissQueryBuilder next = new NearMissQueryBuilder(clause, rewritten, searches);
      if (context.hasAsyncActions()) {
        next.awaitsFilter = true;
        context.registerAsyncAction(
            (client, done) -> {
              next.awaitsFilter = false;
              done.onResponse(null);
            });
      }
      return next;
    }
    AtomicReference<@Nullable Object> awaited = new AtomicReference<>();
    search.find(clause, preFilter, context, awaited::set);
    return new NearMissQueryBuilder(clause, preFilter, searches, awaited);
  }

  @Override
  protected Query doToQuery(SearchExecutionContext context) throws IOException {
    return ServerApi.viewOf(context, searches.limits).query(clause, found());
  }

  @Override
  protected void doXContent(XContentBuilder json, Params params) throws IOException {
    json.startObject(clause.name());
    if (clause.field() != null) {
      json.startObject(clause.field());
    }
    for (var option : clause.body().entrySet()) {
      json.field(option.getKey(), option.getValue());
    }
    if (preFilter != null) {
      json.field(QueryClause.PRE_FILTER, preFilter, params);
    }
    boostAndQueryNameToXContent(json);
    if (clause.field() != null) {
      json.endObject();
    }
    json.endObject();
  }

  @Override
  public String getWriteableName() {
    return clause.name();
  }

  @Override
  protected boolean doEquals(NearMissQueryBuilder other) {
    return clause.equals(other.clause)
        && Objects.equals(preFilter, other.preFilter)
        && Objects.equals(found(), other.found());
  }

  @Override
  protected int doHashCode() {
    return Objects.hash(clause, preFilter);
  }
}
