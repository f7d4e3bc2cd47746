package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.TimedSearcher;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.text.TextQuery;
import io.nearmiss.dindex.text.internal.scoring.CoverQuery;
import io.nearmiss.dindex.text.internal.scoring.CoverTerms;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Accountable;
import org.jspecify.annotations.Nullable;

/**
 * Holds a query to its {@link ShardLimits}. It looks its terms up only for a weight, because
 * OpenSearch rewrites queries before it starts the clock, and neither server gives a searcher that
 * tells of the time-out. No weight of it is cached.
 */
final class HostedQuery extends Query {
  /** Highlighters look each term up for each hit. */
  private static final int MOST_HIGHLIGHTED_TERMS = 1000;

  /** Null if the coordinator ran out of time. */
  private final @Nullable Query query;

  private final @Nullable ShardSearcher shard;
  private final ShardLimits limits;
  private final AtomicLong mostBytes = new AtomicLong();
  private @Nullable Query rewrittenForShard;
  private Term @Nullable [] highlighted;

  private HostedQuery(@Nullable Query query, @Nullable ShardSearcher shard, ShardLimits limits) {
    this.query = query;
    this.shard = shard;
    this.limits = limits;
  }

  static Query of(Query query, @Nullable ShardSearcher shard, ShardLimits limits) {
    return new HostedQuery(query, shard, limits);
  }

  /** A query of which it is not known what it matches, so that no search can go on with it. */
  static Query timedOut(ShardLimits limits) {
    return new HostedQuery(null, null, limits);
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    if (query == null) {
      return HostedWeight.stopping(this, searcher, limits, limits::timeOut);
    }
    try {
      Query rewritten = rewritten(query, searcher);
      boolean isOfWinners = !(query instanceof TextQuery || query instanceof DIndexQuery);
      if (isOfWinners && limits.isFetch() && !isOfShard(searcher)) {
        rewritten = searcher.rewrite(anyTermOf(rewritten));
      }
      IndexSearcher timed = timed(searcher);
      return HostedWeight.of(
          this,
          rewritten.createWeight(timed, scoreMode, boost),
          isOfShard(searcher) ? timed.getIndexReader().leaves() : null,
          limits,
          this::heapInUse);
    } catch (RuntimeException e) {
      return HostedWeight.stopping(this, searcher, limits, HostedWeight.deferred(e, limits));
    }
  }

  private boolean isOfShard(IndexSearcher searcher) {
    return shard != null && shard.hasReaderOf(searcher);
  }

  /** A highlighter shows a query one field at a time, in which it would find no whole record. */
  private static Query anyTermOf(Query winners) {
    Set<Term> terms = new HashSet<>();
    winners.visit(QueryVisitor.termCollector(terms));
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    terms.stream()
        .collect(
            Collectors.groupingBy(
                Term::field, Collectors.mapping(Term::bytes, Collectors.toList())))
        .forEach(
            (field, values) ->
                any.add(new TermInSetQuery(field, values), BooleanClause.Occur.SHOULD));
    return any.build();
  }

  private IndexSearcher timed(IndexSearcher searcher) {
    IndexReader reader =
        shard != null && isOfShard(searcher) ? shard.untimed() : searcher.getIndexReader();
    return new TimedSearcher(
        searcher, reader, limits.timeoutFor(searcher.getIndexReader()), this::heapInUse);
  }

  /** A segment's scorer is garbage by the time of the next, so only the largest counts. */
  private void heapInUse(long bytes) {
    long before = mostBytes.getAndAccumulate(bytes, Math::max);
    if (bytes > before) {
      limits.budget.hold(bytes - before);
    }
  }

  /** A highlighter's searcher has one hit alone, while a percolator's is all there is to search. */
  private synchronized Query rewritten(Query original, IndexSearcher searcher) throws IOException {
    if (shard == null || !(limits.isFetch() || isOfShard(searcher))) {
      return timed(searcher).rewrite(original);
    }
    if (rewrittenForShard == null) {
      Query rewritten = timed(shard.searcher()).rewrite(original);
      heapInUse(rewritten instanceof Accountable sized ? sized.ramBytesUsed() : 0);
      rewrittenForShard = rewritten;
    }
    return rewrittenForShard;
  }

  /** Names its terms once the hits are known: OpenSearch's highlighter never asks a weight. */
  @Override
  public void visit(QueryVisitor visitor) {
    if (query == null || shard == null || !limits.isFetch()) {
      visitor.visitLeaf(this);
      return;
    }
    try {
      Term[] terms = highlighted(query, shard.searcher());
      visitor.consumeTerms(
          this, Stream.of(terms).filter(t -> visitor.acceptField(t.field())).toArray(Term[]::new));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized Term[] highlighted(Query original, IndexSearcher searcher)
      throws IOException {
    if (highlighted == null) {
      highlighted = termsOf(rewritten(original, searcher), timed(searcher)).toArray(Term[]::new);
    }
    return highlighted;
  }

  private static Collection<Term> termsOf(Query rewritten, IndexSearcher timed) throws IOException {
    IndexReader reader = timed.getIndexReader();
    if (rewritten instanceof CoverQuery text) {
      return CoverTerms.of(text, reader, MOST_HIGHLIGHTED_TERMS);
    }
    Set<Term> terms = new HashSet<>();
    if (rewritten instanceof DIndexQuery range && SegmentTerms.exists(reader, range.getField())) {
      new TermSearcher(reader, range.getField())
          .withTimeout(timed.getTimeout())
          .nearest(range.getText(), MOST_HIGHLIGHTED_TERMS, range.getTolerance())
          .forEach(neighbor -> terms.add(new Term(range.getField(), neighbor.term())));
    }
    rewritten.visit(QueryVisitor.termCollector(terms));
    return terms;
  }

  @Override
  public String toString(String defaultField) {
    return query == null ? "nearmiss(timed out)" : query.toString(defaultField);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof HostedQuery other && Objects.equals(query, other.query);
  }

  @Override
  public int hashCode() {
    return 31 * classHash() + Objects.hashCode(query);
  }
}
