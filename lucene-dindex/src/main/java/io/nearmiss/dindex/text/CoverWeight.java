package io.nearmiss.dindex.text;

import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.text.WordCursor.Detail;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.LuceneBridge;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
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
  private final float boost;
  private final Deadline deadline;
  private final Detail wordDetail;
  private final IdentityHashMap<Word, @Nullable SimScorer> scorers = new IdentityHashMap<>();

  CoverWeight(CoverQuery query, IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    super(query, new MatchNoDocsQuery().createWeight(searcher, scoreMode, boost));
    this.query = query;
    this.boost = boost;
    deadline = TimedOutException.deadline(searcher.getTimeout());
    boolean maySkip = scoreMode == ScoreMode.TOP_SCORES && query.missingCosts.length == 1;
    wordDetail = maySkip ? Detail.IMPACTS : Detail.NONE;
    if (scoreMode.needsScores()) {
      Map<SearchedField, FieldRelevance> fields = new HashMap<>();
      for (Clause clause : query.clauses) {
        FieldRelevance field = fields.get(clause.field());
        if (field == null) {
          field = new FieldRelevance(searcher, clause.field());
          fields.put(clause.field(), field);
        }
        for (Clause.Edge edge : clause.edges()) {
          scorers.put(edge.word(), field.scorerOf(edge.word()));
        }
      }
    }
  }

  /** Never null: a searcher reports that its time ran out in rewriting only if it gets a scorer. */
  @Override
  public ScorerSupplier scorerSupplier(LeafReaderContext leaf) throws IOException {
    CoverCursor cursor = openInTime(leaf.reader());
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
      public float score() {
        return TypoScore.of(cursor.typos, cursor.relevance, boost);
      }

      @Override
      public float getMaxScore(int upTo) {
        return TypoScore.best(0, boost);
      }

      @Override
      public void setMinCompetitiveScore(float score) {
        int typos = TypoScore.mostTypos(score, boost);
        cursor.limit(typos, TypoScore.leastRelevance(score, typos, boost));
      }
    };
  }

  private CoverCursor openInTime(LeafReader reader) throws IOException {
    try {
      return open(reader, deadline);
    } catch (TimedOutException e) {
      return new CoverCursor(List.of(), List.of(), query.missingCosts);
    }
  }

  private CoverCursor open(LeafReader reader, Deadline until) throws IOException {
    Map<String, SegmentField> fields = new HashMap<>();
    List<Clause> clauses = new ArrayList<>();
    List<Cursor> cursors = new ArrayList<>();
    Map<Clause, Cursor> opened = new HashMap<>();
    long candidates = reader.maxDoc();
    for (Clause clause : query.clauses) {
      until.check();
      String name = clause.field().name();
      SegmentField field = fields.get(name);
      if (field == null) {
        SegmentTerms terms = SegmentTerms.of(reader, name);
        if (terms == null) {
          continue;
        }
        field =
            new SegmentField(
                terms.terms(),
                reader.maxDoc(),
                scorers.isEmpty() ? null : reader.getNormValues(name),
                until);
        fields.put(name, field);
      }
      // A long text repeats its commonest words, whose postings are then read only once.
      Clause unplaced = clause.withoutSlots();
      Cursor cursor = opened.get(unplaced);
      if (cursor == null) {
        cursor = open(clause, field, candidates);
        opened.put(unplaced, cursor);
      }
      if (query.isRequiredWord(clause)) {
        candidates = Math.min(candidates, cursor.cost());
      }
      if (cursor.cost() > 0) {
        clauses.add(clause);
        cursors.add(cursor);
      }
    }
    return new CoverCursor(clauses, cursors, query.missingCosts);
  }

  private Cursor open(Clause clause, SegmentField field, long candidates) throws IOException {
    boolean isOneWord = clause.edges().size() == 1 && !clause.isPhrase();
    Detail detail = isOneWord ? wordDetail : field.hasPositions ? Detail.POSITIONS : Detail.NONE;
    List<WordCursor> words = new ArrayList<>();
    for (Clause.Edge edge : clause.edges()) {
      SimScorer scorer = scorers.get(edge.word());
      words.add(new WordCursor(edge.word(), field, scorer, detail, candidates));
    }
    return isOneWord ? words.get(0) : new PhraseCursor(clause, words, field.hasPositions);
  }

  @Override
  public Explanation explain(LeafReaderContext leaf, int doc) throws IOException {
    CoverCursor cursor = open(leaf.reader(), Deadline.INTERRUPTS);
    if (cursor.advance(doc) != doc || !cursor.matches()) {
      return Explanation.noMatch("the document lacks words of " + query);
    }
    List<Explanation> found = new ArrayList<>();
    cursor.forEachMatch(
        (clause, match) ->
            found.add(Explanation.match(match.relevance, match.typos + " typos in " + clause)));
    return Explanation.match(
        TypoScore.of(cursor.typos, cursor.relevance, boost),
        "text with typos, computed as boost / (1 + typos + 1 / (1 + relevance)) from:",
        Explanation.match(boost, "boost"),
        Explanation.match(cursor.typos, "typos"),
        Explanation.match(
            cursor.relevance,
            "relevance, computed as the sum of each word's best match from:",
            found));
  }

  @Override
  public @Nullable Matches matches(LeafReaderContext leaf, int doc) throws IOException {
    CoverCursor cursor = open(leaf.reader(), Deadline.INTERRUPTS);
    if (cursor.advance(doc) != doc || !cursor.matches()) {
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
