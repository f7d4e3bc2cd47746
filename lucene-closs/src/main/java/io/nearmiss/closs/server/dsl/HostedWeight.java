package io.nearmiss.closs.server.dsl;

import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Puts a time-out off until documents are collected, since OpenSearch fails the shard if it comes
 * earlier. A scorer that matched nothing would not do: under {@code must_not} it would give wrong
 * hits. See {@link LuceneBridge} for why this is a FilterWeight.
 */
final class HostedWeight extends FilterWeight {
  /** A scorer lists the documents that it has found, or has a byte for each of the segment's. */
  private static final int BYTES_PER_LISTED_DOC = 16;

  /** The segments as the inner weight knows them, or null if it is for the caller's reader. */
  private final @Nullable List<LeafReaderContext> ownLeaves;

  private final ShardLimits limits;
  private final @Nullable Runnable stop;
  private final LongConsumer heapInUse;

  private HostedWeight(
      Query query,
      Weight in,
      @Nullable List<LeafReaderContext> ownLeaves,
      ShardLimits limits,
      LongConsumer heapInUse,
      @Nullable Runnable stop) {
    super(query, in);
    this.ownLeaves = ownLeaves;
    this.limits = limits;
    this.stop = stop;
    this.heapInUse = heapInUse;
  }

  static Weight of(
      Query query,
      Weight in,
      @Nullable List<LeafReaderContext> ownLeaves,
      ShardLimits limits,
      LongConsumer heapInUse) {
    return LuceneBridge.adapt(new HostedWeight(query, in, ownLeaves, limits, heapInUse, null));
  }

  /** A weight whose scorers run {@code stop} when they are first moved. */
  static Weight stopping(Query query, IndexSearcher searcher, ShardLimits limits, Runnable stop)
      throws IOException {
    Weight none = new MatchNoDocsQuery().createWeight(searcher, ScoreMode.COMPLETE, 1);
    return LuceneBridge.adapt(new HostedWeight(query, none, null, limits, bytes -> {}, stop));
  }

  /** What throws a time-out later. Any other exception is thrown now. */
  static Runnable deferred(RuntimeException e, ShardLimits limits) {
    if (!limits.isTimeout(e)) {
      throw e;
    }
    return () -> {
      throw e;
    };
  }

  @Override
  public @Nullable ScorerSupplier scorerSupplier(LeafReaderContext leaf) throws IOException {
    if (stop != null) {
      return stopping(stop);
    }
    try {
      limits.budget.resume();
      ScorerSupplier supplier = in.scorerSupplier(own(leaf));
      if (supplier == null) {
        return null;
      }
      heapInUse.accept(Math.min(leaf.reader().maxDoc(), BYTES_PER_LISTED_DOC * supplier.cost()));
      return supplier;
    } catch (RuntimeException e) {
      return stopping(deferred(e, limits));
    }
  }

  private LeafReaderContext own(LeafReaderContext callers) {
    return ownLeaves == null ? callers : ownLeaves.get(callers.ord);
  }

  @Override
  public Explanation explain(LeafReaderContext leaf, int doc) throws IOException {
    return in.explain(own(leaf), doc);
  }

  @Override
  public @Nullable Matches matches(LeafReaderContext leaf, int doc) throws IOException {
    return in.matches(own(leaf), doc);
  }

  private ScorerSupplier stopping(Runnable action) {
    return new ScorerSupplier() {
      @Override
      public Scorer get(long leadCost) {
        return LuceneBridge.constantScorer(HostedWeight.this, 0, new Stop(action));
      }

      @Override
      public long cost() {
        return 1;
      }
    };
  }

  @Override
  public boolean isCacheable(LeafReaderContext leaf) {
    return false;
  }

  private static final class Stop extends DocIdSetIterator {
    private final Runnable action;
    private int doc = -1;

    Stop(Runnable action) {
      this.action = action;
    }

    @Override
    public int docID() {
      return doc;
    }

    @Override
    public int nextDoc() {
      action.run();
      doc = NO_MORE_DOCS;
      return doc;
    }

    @Override
    public int advance(int target) {
      return nextDoc();
    }

    @Override
    public long cost() {
      return 1;
    }
  }
}
