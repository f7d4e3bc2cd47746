package io.nearmiss.dindex.text;

import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.jspecify.annotations.Nullable;

/** Asks the searcher's similarity how to score each word of a field as one term. */
final class FieldRelevance {
  private final IndexSearcher searcher;
  private final SearchedField field;
  private final List<TermsEnum> dictionaries = new ArrayList<>();
  private final CollectionStatistics collection;
  private long docFreq;
  private long totalFreq;

  FieldRelevance(IndexSearcher searcher, SearchedField field) throws IOException {
    this.searcher = searcher;
    this.field = field;
    for (LeafReaderContext leaf : searcher.getIndexReader().leaves()) {
      SegmentTerms terms = SegmentTerms.of(leaf.reader(), field.name());
      if (terms != null) {
        dictionaries.add(terms.terms().iterator());
      }
    }
    // Lucene has no statistics for values that are only stored.
    CollectionStatistics known = searcher.collectionStatistics(field.name());
    long docs = Math.max(1, searcher.getIndexReader().maxDoc());
    collection =
        known != null ? known : new CollectionStatistics(field.name(), docs, docs, docs, docs);
  }

  /**
   * A word is as rare as its spellings with the fewest typos are together, so a rare misspelling
   * gains nothing by being rare. Null if the index has no spelling of it.
   */
  @Nullable SimScorer scorerOf(Word word) throws IOException {
    docFreq = 0;
    totalFreq = 0;
    Word.Tier first = null;
    for (Word.Tier tier : word.tiers()) {
      if (first != null && tier.fit().typos() > first.fit().typos()) {
        break;
      }
      count(tier);
      first = first == null && docFreq > 0 ? tier : first;
    }
    if (first == null) {
      return null;
    }
    int docs = (int) Math.min(docFreq, collection.docCount());
    Term term = new Term(field.name(), first.terms().get(0));
    var statistics = searcher.termStatistics(term, docs, Math.max(docs, totalFreq));
    return searcher.getSimilarity().scorer(field.boost(), collection, statistics);
  }

  private void count(Word.Tier tier) throws IOException {
    if (tier.arePrefixes()) {
      // Counting completions would cost as much as the search: say that each byte leaves a quarter.
      docFreq +=
          1 + (collection.docCount() >> Math.min(Long.SIZE - 1, 2 * tier.terms().get(0).length));
      return;
    }
    for (TermsEnum dictionary : dictionaries) {
      tier.forEachIn(dictionary, this::count);
    }
  }

  private void count(TermsEnum term) throws IOException {
    docFreq += term.docFreq();
    totalFreq += term.totalTermFreq();
  }
}
