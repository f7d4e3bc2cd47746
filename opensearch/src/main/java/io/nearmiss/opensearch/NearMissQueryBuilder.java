package io.nearmiss.opensearch;

import io.nearmiss.closs.server.dsl.QueryClause;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;
import org.opensearch.core.action.ActionListener;
import org.opensearch.core.common.io.stream.StreamInput;
import org.opensearch.core.common.io.stream.StreamOutput;
import org.opensearch.core.xcontent.XContentBuilder;
import org.opensearch.index.query.AbstractQueryBuilder;
import org.opensearch.index.query.QueryBuilder;
import org.opensearch.index.query.QueryRewriteContext;
import org.opensearch.index.query.QueryShardContext;

/** Any of nearmiss's queries. The node that takes the request rewrites it to add its findings. */
final class NearMissQueryBuilder extends AbstractQueryBuilder<NearMissQueryBuilder> {
  private final QueryClause clause;
  private final @Nullable QueryBuilder preFilter;
  private final SearchInterceptor searches;

  /** Null until the shards are asked, and then empty until they have answered. */
  private final @Nullable AtomicReference<@Nullable Object> findings;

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

  private @Nullable Object found() {
    return findings == null ? null : findings.get();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A builder with nothing to rewrite returns itself.
  protected QueryBuilder doRewrite(QueryRewriteContext context) throws IOException {
    OuterSearch search =
        findings == null && clause.needsFindings() ? searches.searchOf(context) : null;
    if (search == null) {
      return this;
    }
    // The filter gets its own findings first, so that no waiting thread needs another.
    QueryBuilder rewritten = preFilter == null ? null : preFilter.rewrite(context);
    if (rewritten != preFilter) {
      return new NearMissQueryBuilder(clause, rewritten, searches);
    }
    AtomicReference<@Nullable Object> awaited = new AtomicReference<>();
    context.registerAsyncAction(
        (client, done) ->
            search.find(
                clause,
                preFilter,
                ActionListener.wrap(
                    found -> {
                      awaited.set(found);
                      done.onResponse(null);
                    },
                    done::onFailure)));
    return new NearMissQueryBuilder(clause, preFilter, searches, awaited);
  }

  @Override
  protected Query doToQuery(QueryShardContext context) throws IOException {
    return ContextMapping.viewOf(context, searches.limits).query(clause, found());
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
    printBoostAndQueryName(json);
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
