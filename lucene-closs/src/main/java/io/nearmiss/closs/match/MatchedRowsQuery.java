package io.nearmiss.closs.match;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.nearmiss.closs.internal.candidates.RowBytes;
import io.nearmiss.closs.internal.candidates.SegmentRows;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.FilterScorer;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesUtils;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.DocIdSetBuilder;
import org.apache.lucene.util.RoaringDocIdSet;
import org.jspecify.annotations.Nullable;

/** The documents of given rows, with given scores. It is bound to no reader. */
final class MatchedRowsQuery extends Query {
  private final MatchFields fields;

  /** The best first. */
  private final List<ScoredMatch> matches;

  MatchedRowsQuery(MatchFields fields, List<ScoredMatch> matches) {
    MatchRanking.checkK(Math.max(1, matches.size()));
    for (ScoredMatch match : matches) {
      fields.check(match.values());
      MatchRanking.checkShare("score", match.score());
    }
    this.fields = fields;
    this.matches =
        matches.stream().sorted(Comparator.comparingDouble(match -> -match.score())).toList();
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    return SegmentTerms.deletableBy(this, fields.names(), searcher);
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    return LuceneBridge.adapt(new MatchedRowsWeight(searcher, scoreMode, boost));
  }

  /** A FilterWeight because no direct subclass of Weight loads on both Lucene 9 and 10. */
  private final class MatchedRowsWeight extends FilterWeight {
    private final Deadline deadline;
    private final float boost;

    MatchedRowsWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost) throws IOException {
      super(MatchedRowsQuery.this, new MatchNoDocsQuery().createWeight(searcher, scoreMode, boost));
      deadline = TimedOutException.deadline(searcher.getTimeout());
      this.boost = boost;
    }

    @Override
    public ScorerSupplier scorerSupplier(LeafReaderContext leaf) throws IOException {
      MatchedDocs docs = new MatchedDocs(leaf);
      try {
        deadline.check();
        docs.find(deadline);
      } catch (TimedOutException e) {
        // The searcher checks its time-out before it runs a scorer, and then reports it.
        return supplier(new MatchedDocs(leaf));
      }
      return supplier(docs);
    }

    private ScorerSupplier supplier(MatchedDocs docs) throws IOException {
      DocIdSetIterator all = docs.all.build().iterator();
      return new ScorerSupplier() {
        @Override
        public Scorer get(long leadCost) {
          return new FilterScorer(LuceneBridge.constantScorer(MatchedRowsWeight.this, boost, all)) {
            @Override
            public float score() throws IOException {
              return boost * Objects.requireNonNull(docs.bestOf(all.docID())).score();
            }

            @Override
            public float getMaxScore(int upTo) {
              return matches.isEmpty() ? 0 : boost * matches.get(0).score();
            }
          };
        }

        @Override
        public long cost() {
          return all.cost();
        }
      };
    }

    private @Nullable ScoredMatch bestOf(LeafReaderContext leaf, int doc) throws IOException {
      MatchedDocs docs = new MatchedDocs(leaf);
      docs.find(Deadline.INTERRUPTS);
      return docs.bestOf(doc);
    }

    @Override
    public Explanation explain(LeafReaderContext leaf, int doc) throws IOException {
      ScoredMatch match = bestOf(leaf, doc);
      return match == null
          ? Explanation.noMatch("not one of " + getQuery())
          : Explanation.match(
              boost * match.score(),
              "match of "
                  + match.values()
                  + " with a confidence of "
                  + match.confidence()
                  + ", product of:",
              Explanation.match(boost, "boost"),
              match.explanation());
    }

    @Override
    public @Nullable Matches matches(LeafReaderContext leaf, int doc) throws IOException {
      return bestOf(leaf, doc) == null ? null : MatchesUtils.MATCH_WITH_NO_TERMS;
    }

    @Override
    public int count(LeafReaderContext leaf) {
      return -1;
    }

    /** A scorer that a time-out has cut short must never be kept, and any other is cheap. */
    @Override
    public boolean isCacheable(LeafReaderContext leaf) {
      return false;
    }
  }

  /** The rows' documents in one segment. Lucene applies deletions itself. */
  private final class MatchedDocs {
    private final LeafReaderContext leaf;
    private final DocIdSetBuilder all;
    private final List<DocIdSetIterator> ofMatch = new ArrayList<>();

    MatchedDocs(LeafReaderContext leaf) {
      this.leaf = leaf;
      all = new DocIdSetBuilder(leaf.reader().maxDoc());
    }

    void find(Deadline deadline) throws IOException {
      if (matches.isEmpty()) {
        return;
      }
      List<BytesRef> rows = matches.stream().map(match -> RowBytes.of(match.values())).toList();
      Map<BytesRef, RoaringDocIdSet.Builder> builders = new HashMap<>();
      SegmentRows.lookUp(
          leaf.reader(),
          fields.names(),
          fields.shape,
          Set.copyOf(rows),
          (row, docs) -> {
            RoaringDocIdSet.Builder own =
                builders.computeIfAbsent(
                    BytesRef.deepCopyOf(row),
                    absent -> new RoaringDocIdSet.Builder(leaf.reader().maxDoc()));
            for (int doc = docs.nextDoc(); doc != NO_MORE_DOCS; doc = docs.nextDoc()) {
              own.add(doc);
            }
          },
          deadline);
      for (BytesRef row : rows) {
        RoaringDocIdSet.Builder own = builders.remove(row);
        RoaringDocIdSet docs = own == null ? null : own.build();
        if (docs == null || docs.cardinality() == 0) {
          ofMatch.add(DocIdSetIterator.empty());
        } else {
          all.add(docs.iterator());
          ofMatch.add(docs.iterator());
        }
      }
    }

    /** The best row that a document has. Documents must be asked for in rising order. */
    @Nullable ScoredMatch bestOf(int doc) throws IOException {
      for (int i = 0; i < ofMatch.size(); i++) {
        DocIdSetIterator docs = ofMatch.get(i);
        if ((docs.docID() < doc ? docs.advance(doc) : docs.docID()) == doc) {
          return matches.get(i);
        }
      }
      return null;
    }
  }

  @Override
  public void visit(QueryVisitor visitor) {
    for (int i = 0; i < fields.names().size(); i++) {
      int cell = i;
      String field = fields.names().get(cell);
      if (visitor.acceptField(field)) {
        visitor.consumeTerms(
            this,
            matches.stream()
                .map(match -> new Term(field, match.values().get(cell)))
                .toArray(Term[]::new));
      }
    }
  }

  @Override
  public String toString(@Nullable String defaultField) {
    return (fields.toString().equals(defaultField) ? "" : fields + ":")
        + matches.stream().map(match -> match.values() + "^" + match.score()).toList();
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof MatchedRowsQuery other
        && fields.equals(other.fields)
        && matches.equals(other.matches);
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), fields, matches);
  }
}
