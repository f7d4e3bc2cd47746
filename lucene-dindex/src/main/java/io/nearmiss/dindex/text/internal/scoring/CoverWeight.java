package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.QueryMonitor;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.text.internal.scoring.WordPostings.Detail;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.FilterScorer;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesUtils;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.jspecify.annotations.Nullable;

/** Runs a {@link CoverQuery}. It extends FilterWeight only to load on both Lucene 9 and 10. */
final class CoverWeight extends FilterWeight {
  private final CoverQuery query;
  private final ScoreMode scoreMode;
  private final float boost;
  private final Deadline deadline;
  private final QueryMonitor monitor;

  /** By clause, the scorers of its words. */
  private final List<Map<Spellings, SimScorer>> scorers = new ArrayList<>();

  CoverWeight(CoverQuery query, IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    super(query, new MatchNoDocsQuery().createWeight(searcher, scoreMode, boost));
    this.query = query;
    this.scoreMode = scoreMode;
    this.boost = boost;
    deadline = TimedOutException.deadline(searcher.getTimeout());
    monitor = QueryMonitor.of(searcher);
    WordScorers words = new WordScorers(query, searcher, query.scoring.inBands() ? 1 : boost);
    for (Clause clause : query.layout.clauses) {
      scorers.add(scoreMode.needsScores() ? words.of(clause) : Map.of());
    }
  }

  /** Never null: a searcher reports that its time ran out in rewriting only if it gets a scorer. */
  @Override
  public ScorerSupplier scorerSupplier(LeafReaderContext leaf) throws IOException {
    CoverCursor cursor = openInTime(leaf);
    return new ScorerSupplier() {
      @Override
      public Scorer get(long leadCost) {
        return scorerOver(cursor);
      }

      @Override
      public long cost() {
        return cursor.cost();
      }
    };
  }

  private Scorer scorerOver(CoverCursor cursor) {
    return new FilterScorer(LuceneBridge.constantScorer(this, boost, cursor.twoPhase())) {
      @Override
      public float score() throws IOException {
        return scoreOf(cursor);
      }

      @Override
      public float getMaxScore(int upTo) {
        return query.scoring.inBands()
            ? TypoScore.best(cursor.leastPenalty(), boost)
            : cursor.mostRelevance();
      }

      @Override
      public void setMinCompetitiveScore(float score) {
        if (query.scoring.inBands()) {
          int typos = TypoScore.mostTypos(score, boost);
          cursor.limitBand(typos, TypoScore.leastRelevance(score, typos, boost));
        } else {
          cursor.limitRelevance(score);
        }
      }
    };
  }

  private float scoreOf(CoverCursor cursor) throws IOException {
    float relevance = scoreMode.needsScores() ? cursor.relevance() : 0;
    return query.scoring.inBands() ? TypoScore.of(cursor.penalty(), relevance, boost) : relevance;
  }

  private CoverCursor openInTime(LeafReaderContext leaf) throws IOException {
    try {
      return open(leaf, deadline);
    } catch (TimedOutException e) {
      SlotLayout nothing =
          new LayoutBuilder(new QueryBudget(0)).build(new int[] {SlotLayout.REQUIRED});
      return new CoverCursor(nothing, query.scoring, new Cursor[0], new Pace(deadline, monitor));
    }
  }

  CoverCursor open(LeafReaderContext leaf, Deadline until) throws IOException {
    SlotLayout layout = query.layout;
    Pace pace = new Pace(until, monitor);
    QueryBudget budget = new QueryBudget(query.ramBytesUsed(), monitor);
    Map<String, @Nullable SegmentField> fields = new HashMap<>();
    Cursor[] cursors = new Cursor[layout.clauses.size()];
    long candidates = leaf.reader().maxDoc();
    for (int i = 0; i < cursors.length; i++) {
      until.check();
      Clause clause = layout.clauses.get(i);
      if (!fields.containsKey(clause.field())) {
        fields.put(clause.field(), open(leaf, clause.field(), until, pace));
      }
      SegmentField field = fields.get(clause.field());
      cursors[i] =
          field == null
              ? new WordCursor(List.of(), null, null)
              : open(i, field, pace, budget, candidates);
      if (layout.isRequiredWord(i)) {
        candidates = Math.min(candidates, cursors[i].cost());
      }
    }
    return new CoverCursor(layout, query.scoring, cursors, pace);
  }

  private @Nullable SegmentField open(
      LeafReaderContext leaf, String field, Deadline until, Pace pace) throws IOException {
    LeafReader reader = leaf.reader();
    SegmentTerms terms = SegmentTerms.of(reader, field);
    if (terms == null) {
      return null;
    }
    pace.watch(terms.deadline());
    return new SegmentField(
        terms.terms(),
        reader.maxDoc(),
        query.wasMadeFor(leaf) ? leaf.ord : -1,
        scoreMode.needsScores() ? reader.getNormValues(field) : null,
        until);
  }

  private Cursor open(
      int number, SegmentField field, Pace pace, QueryBudget budget, long candidates)
      throws IOException {
    Clause clause = query.layout.clauses.get(number);
    Detail detail = detailOf(number, field);
    Map<Spellings, WordCursor> words = new HashMap<>();
    for (Spellings word : clause.distinctWords()) {
      SimScorer scorer = scorers.get(number).get(word);
      var sources = WordPostings.open(word, number, field, detail, scorer, budget, candidates);
      WordCursor cursor = new WordCursor(sources, field, scorer);
      if (clause.isWord()) {
        return cursor;
      }
      words.put(word, cursor);
    }
    return new PhraseCursor(clause, words, field.hasPositions, pace);
  }

  private Detail detailOf(int clause, SegmentField field) {
    if (!query.layout.clauses.get(clause).isWord() && field.hasPositions) {
      return Detail.ALL_POSITIONS;
    }
    if (!scoreMode.needsScores()) {
      return Detail.DOCS;
    }
    if (query.layout.isPaired[clause] && field.hasPositions) {
      return Detail.LISTED_POSITIONS;
    }
    boolean maySkip = scoreMode == ScoreMode.TOP_SCORES && query.layout.isOneWord();
    return maySkip ? Detail.IMPACTS : Detail.FREQS;
  }

  private @Nullable CoverCursor openOn(LeafReaderContext leaf, int doc) throws IOException {
    CoverCursor cursor = open(leaf, Deadline.INTERRUPTS);
    return cursor.advance(doc) == doc && cursor.matches() ? cursor : null;
  }

  @Override
  public Explanation explain(LeafReaderContext leaf, int doc) throws IOException {
    CoverCursor cursor = openOn(leaf, doc);
    if (cursor == null) {
      return Explanation.noMatch("the document lacks words of " + query);
    }
    boolean inBands = query.scoring.inBands();
    List<Explanation> parts = new ArrayList<>();
    cursor.forEachMatch(
        (clause, match) ->
            parts.add(
                Explanation.match(
                    match.relevance, (inBands ? match.typos + " typos in " : "") + clause)));
    float relevance = 0;
    if (scoreMode.needsScores()) {
      parts.add(Explanation.match((float) cursor.orderGain(), "word order"));
      relevance = cursor.relevance();
    }
    Explanation words =
        Explanation.match(
            relevance,
            "relevance, computed as the sum of word order and of the best match for each typed word, from:",
            parts);
    return !inBands
        ? words
        : Explanation.match(
            scoreOf(cursor),
            "text with typos, computed as boost / (1 + typos + 1 / (1 + relevance)) from:",
            Explanation.match(boost, "boost"),
            Explanation.match(cursor.penalty(), "typos"),
            words);
  }

  @Override
  public @Nullable Matches matches(LeafReaderContext leaf, int doc) throws IOException {
    CoverCursor cursor = openOn(leaf, doc);
    if (cursor == null) {
      return null;
    }
    List<Matches> all = new ArrayList<>();
    cursor.forEachMatch((clause, match) -> all.add(ClauseMatches.of(clause, match, leaf)));
    return MatchesUtils.fromSubMatches(all);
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
