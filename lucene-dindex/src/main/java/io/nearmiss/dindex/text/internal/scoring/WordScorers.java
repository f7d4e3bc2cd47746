package io.nearmiss.dindex.text.internal.scoring;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.apache.lucene.util.SmallFloat;

/** Asks the searcher's similarity how to score each word as one term. Not thread-safe. */
final class WordScorers {
  private final CoverQuery query;
  private final IndexSearcher searcher;
  private final float boost;
  private final Map<String, CollectionStatistics> collections = new HashMap<>();

  WordScorers(CoverQuery query, IndexSearcher searcher, float boost) {
    this.query = query;
    this.searcher = searcher;
    this.boost = boost;
  }

  /** The scorer of each of a clause's words that has terms. */
  Map<Spellings, SimScorer> of(Clause clause) throws IOException {
    CollectionStatistics collection = collection(clause.field());
    Map<Spellings, SimScorer> scorers = new HashMap<>();
    for (Spellings word : clause.distinctWords()) {
      if (word.hasTerms()) {
        TermStatistics[] terms = new TermStatistics[word.scoredAs.size()];
        for (int i = 0; i < terms.length; i++) {
          terms[i] = statistics(collection, word.scoredAs.get(i));
        }
        float factor = boost * clause.boost() * word.boost();
        SimScorer scorer = searcher.getSimilarity().scorer(factor, collection, terms);
        if (!query.scoring.inBands() && clause.isWord() && word.isOnlyPrefixes()) {
          // Completions that are too many to list score alike, so the first of them are enough.
          scorer = flattened(scorer, collection, word.tiers.get(0).weight(), 1);
        } else if (query.scoring.flatShare() > 0) {
          scorer = flattened(scorer, collection, 1, query.scoring.flatShare());
        }
        scorers.put(word, scorer);
      }
    }
    return scorers;
  }

  private CollectionStatistics collection(String field) throws IOException {
    CollectionStatistics known = collections.get(field);
    if (known == null) {
      known = searcher.collectionStatistics(field);
      if (known == null) {
        // Lucene has no statistics for values that are only stored.
        long docs = Math.max(1, searcher.getIndexReader().maxDoc());
        known = new CollectionStatistics(field, docs, docs, docs, docs);
      }
      collections.put(field, known);
    }
    return known;
  }

  /** A searcher may keep what it is told of a term, so it is told only a term's own frequencies. */
  private TermStatistics statistics(CollectionStatistics collection, IndexTerm term)
      throws IOException {
    Term named = new Term(collection.field(), term.bytes);
    if (!term.isEstimate()) {
      if (query.wasMadeFor(searcher.getTopReaderContext())) {
        return searcher.termStatistics(named, term.docFreq(), term.totalFreq());
      }
      IndexReader reader = searcher.getIndexReader();
      int docFreq = reader.docFreq(named);
      if (docFreq > 0) {
        return searcher.termStatistics(named, docFreq, reader.totalTermFreq(named));
      }
    }
    long docFreq = Math.min(term.docFreq(), collection.docCount());
    return new TermStatistics(term.bytes, docFreq, docFreq);
  }

  /**
   * Mixes in a share of the score of a document of average length. As with the floor of BM25+ (Lv
   * and Zhai, 2011), having one more of the words then outweighs being short.
   */
  private static SimScorer flattened(
      SimScorer scorer, CollectionStatistics collection, float typicalFreq, float share) {
    long length =
        Math.min(Integer.MAX_VALUE, collection.sumTotalTermFreq() / collection.docCount());
    float flat = share * scorer.score(typicalFreq, SmallFloat.intToByte4((int) length));
    return new SimScorer() {
      @Override
      public float score(float freq, long norm) {
        return share == 1 ? flat : flat + (1 - share) * scorer.score(freq, norm);
      }
    };
  }
}
