package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.format.StoredDocs;
import io.nearmiss.dindex.internal.search.MatchSink;
import io.nearmiss.dindex.internal.search.TermMatch;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.FilterScorer;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesUtils;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefIterator;
import org.jspecify.annotations.Nullable;

/**
 * Scores each document by the distance of its nearest matching term. It extends FilterWeight only
 * because no direct subclass of Weight loads on both Lucene 9 and 10; see {@link LuceneBridge}.
 */
final class DistanceWeight extends FilterWeight {
  /** Finds a query's terms in a segment. */
  interface TermSource {
    void search(Segment segment, MatchSink sink) throws IOException;
  }

  private interface Receiver {
    void accept(TermMatch match, TermDocs postings) throws IOException;
  }

  private final String field;
  private final TermSource source;
  private final int radius;
  private final Deadline deadline;
  private final ScoreMode scoreMode;
  private final float boost;

  DistanceWeight(
      Query query,
      String field,
      TermSource source,
      int radius,
      IndexSearcher searcher,
      ScoreMode scoreMode,
      float boost)
      throws IOException {
    super(query, new MatchNoDocsQuery().createWeight(searcher, scoreMode, boost));
    this.field = field;
    this.source = source;
    this.radius = radius;
    this.deadline = TimedOutException.deadline(searcher.getTimeout());
    this.scoreMode = scoreMode;
    this.boost = boost;
  }

  @Override
  public @Nullable ScorerSupplier scorerSupplier(LeafReaderContext leaf) throws IOException {
    DocDistances found = new DocDistances(leaf.reader().maxDoc());
    try {
      search(leaf, found::add);
    } catch (TimedOutException e) {
      // The searcher checks its time-out before it runs a scorer, and then reports it.
      return supplier(new DocDistances(0));
    }
    return found.isEmpty() ? null : supplier(found);
  }

  private ScorerSupplier supplier(DocDistances found) {
    return new ScorerSupplier() {
      @Override
      public Scorer get(long leadCost) {
        DocDistances.Docs docs = found.iterator();
        Scorer constant = LuceneBridge.constantScorer(DistanceWeight.this, boost, docs);
        if (!scoreMode.needsScores()) {
          return constant;
        }
        return new FilterScorer(constant) {
          @Override
          public float score() {
            return scoreAt(docs.distance());
          }

          @Override
          public float getMaxScore(int upTo) {
            return scoreAt(found.nearest());
          }
        };
      }

      @Override
      public long cost() {
        return found.cost();
      }
    };
  }

  private float scoreAt(int distance) {
    return boost / (1 + distance);
  }

  @Override
  public Explanation explain(LeafReaderContext leaf, int doc) throws IOException {
    List<Neighbor> terms = termsOf(leaf, doc);
    if (terms.isEmpty()) {
      return Explanation.noMatch("no term matches " + getQuery());
    }
    Neighbor nearest = Collections.min(terms);
    return Explanation.match(
        scoreAt(nearest.distance()),
        getQuery() + ", computed as boost / (1 + distance) from:",
        Explanation.match(boost, "boost"),
        Explanation.match(nearest.distance(), "distance of \"" + nearest.term() + "\""));
  }

  @Override
  public @Nullable Matches matches(LeafReaderContext leaf, int doc) throws IOException {
    List<BytesRef> terms = termsOf(leaf, doc).stream().map(n -> new BytesRef(n.term())).toList();
    if (terms.isEmpty()) {
      return null;
    }
    FieldInfo info = leaf.reader().getFieldInfos().fieldInfo(field);
    if (info == null || info.getIndexOptions() == IndexOptions.NONE) {
      // Whole values have no place in a text.
      return MatchesUtils.MATCH_WITH_NO_TERMS;
    }
    return MatchesUtils.forField(
        field,
        () -> {
          Iterator<BytesRef> each = terms.iterator();
          BytesRefIterator all = () -> each.hasNext() ? each.next() : null;
          return MatchesUtils.disjunction(leaf, doc, getQuery(), field, all);
        });
  }

  private List<Neighbor> termsOf(LeafReaderContext leaf, int doc) throws IOException {
    List<Neighbor> terms = new ArrayList<>();
    search(
        leaf,
        (match, postings) -> {
          int first =
              StoredDocs.isOneDoc(match.docs)
                  ? StoredDocs.doc(match.docs)
                  : postings.docs(match.term()).advance(doc);
          if (first == doc) {
            terms.add(new Neighbor(match.term(), match.distance, 1));
          }
        });
    return terms;
  }

  private void search(LeafReaderContext leaf, Receiver receiver) throws IOException {
    deadline.check();
    SegmentTerms terms = SegmentTerms.of(leaf.reader(), field);
    if (terms == null) {
      return;
    }
    // Lucene applies deletions itself, which is what lets it cache the scorer.
    Segment segment = new Segment(leaf.reader(), terms, null, deadline);
    TermDocs postings = new TermDocs(segment, null);
    source.search(
        segment,
        new MatchSink() {
          @Override
          public int limit() {
            return radius;
          }

          @Override
          public void accept(TermMatch match) throws IOException {
            receiver.accept(match, postings);
          }
        });
  }

  @Override
  public int count(LeafReaderContext leaf) {
    return -1;
  }

  /** A scorer that a time-out has cut short must never be kept. */
  @Override
  public boolean isCacheable(LeafReaderContext leaf) {
    return !deadline.isTimed();
  }
}
