package io.nearmiss.dindex.text;

import io.nearmiss.dindex.text.Word.Fit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ImpactsDISI;
import org.apache.lucene.search.MaxScoreCache;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.jspecify.annotations.Nullable;

/** The documents with any spelling of a word. Only a document's best spellings count. */
final class WordCursor extends Cursor {
  /** A spelling at a position. */
  record Occurrence(int position, Fit fit) {}

  /** What is read besides documents and frequencies. */
  enum Detail {
    NONE,
    IMPACTS,
    POSITIONS
  }

  /** One term or several rare ones, and the iterator that moves their postings. */
  private record Spelling(Fit fit, PostingsEnum postings, DocIdSetIterator docs) {}

  private static final int RARE = 32;

  /** So many merged entries take the memory of one open enum. */
  private static final int ENTRIES_IN_AN_ENUM = 512;

  /** Merging so many entries takes as long as one step of an enum among others. */
  private static final int MERGES_PER_STEP = 8;

  private final SegmentField field;
  private final @Nullable SimScorer scorer;
  private final Spelling[] spellings;
  private final Union union;
  private final int[] present;

  /** How many of the spellings, best first, are still wanted. */
  private int wanted;

  /**
   * Opens a word's postings.
   *
   * @param scorer null if relevance is not wanted
   * @param candidates a guess at how many documents will be asked about
   */
  WordCursor(
      Word word, SegmentField field, @Nullable SimScorer scorer, Detail detail, long candidates)
      throws IOException {
    this.field = field;
    this.scorer = scorer;
    List<Spelling> opened = new ArrayList<>();
    for (Word.Tier tier : word.tiers()) {
      open(tier, detail, candidates, opened);
    }
    spellings = opened.toArray(Spelling[]::new);
    wanted = spellings.length;
    union = new Union(opened.stream().map(Spelling::docs).toList());
    present = new int[wanted];
  }

  private void open(Word.Tier tier, Detail detail, long candidates, List<Spelling> opened)
      throws IOException {
    int flags = detail == Detail.POSITIONS ? PostingsEnum.POSITIONS : PostingsEnum.FREQS;
    MergedPostings rare =
        new MergedPostings(field.maxDoc, detail == Detail.POSITIONS, tier.arePrefixes());
    tier.forEachIn(
        field.dictionary,
        term -> {
          field.checkNowAndThen();
          // The bar rises with each open enum, which keeps their number small, but a list never
          // takes more memory for a term than its enum would.
          long bar = (long) RARE * (1 + opened.size()) * (1 + opened.size());
          long entries = detail == Detail.POSITIONS ? term.totalTermFreq() : term.docFreq();
          boolean merges =
              rare.hasBoundedSize()
                  ? term.docFreq() <= Math.max(bar, MERGES_PER_STEP * candidates)
                  : term.docFreq() <= bar && entries <= ENTRIES_IN_AN_ENUM;
          if (merges) {
            rare.addAll(field.borrowPostings(flags));
          } else if (detail == Detail.IMPACTS && scorer != null && opened.isEmpty()) {
            ImpactsEnum impacts = term.impacts(flags);
            var skipping = new ImpactsDISI(impacts, new MaxScoreCache(impacts, scorer));
            opened.add(new Spelling(tier.fit(), impacts, skipping));
          } else {
            PostingsEnum postings = term.postings(null, flags);
            opened.add(new Spelling(tier.fit(), postings, postings));
          }
        });
    if (rare.cost() > 0) {
      opened.add(new Spelling(tier.fit(), rare, rare));
    }
  }

  @Override
  public int advance(int target) throws IOException {
    doc = union.advance(target);
    return doc;
  }

  @Override
  boolean judge() throws IOException {
    int count = union.membersOn(doc, present);
    typos = Integer.MAX_VALUE;
    float freq = 0;
    for (int i = 0; i < count; i++) {
      Fit fit = spellings[present[i]].fit();
      if (fit.typos() <= typos) {
        freq =
            (fit.typos() < typos ? 0 : freq)
                + fit.weight() * spellings[present[i]].postings().freq();
        typos = fit.typos();
      }
    }
    relevance = count == 0 ? 0 : relevanceAt(freq);
    return count > 0;
  }

  float relevanceAt(float freq) throws IOException {
    return scorer == null || freq <= 0 ? 0 : scorer.score(freq, field.norm(doc));
  }

  /**
   * In place of {@link #judge}: where the word is in the document, or all at 0 without positions.
   */
  List<Occurrence> occurrences() throws IOException {
    int count = union.membersOn(doc, present);
    List<Occurrence> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      PostingsEnum member = spellings[present[i]].postings();
      for (int left = field.hasPositions ? member.freq() : 1; left > 0; left--) {
        int position = field.hasPositions ? member.nextPosition() : 0;
        all.add(new Occurrence(position, spellings[present[i]].fit()));
      }
    }
    if (count > 1) {
      all.sort(Comparator.comparingInt(Occurrence::position));
    }
    return all;
  }

  @Override
  int leastTypos() {
    return spellings.length == 0 ? CoverQuery.REQUIRED : spellings[0].fit().typos();
  }

  @Override
  void limitTypos(int most) {
    while (wanted > 0 && spellings[wanted - 1].fit().typos() > most) {
      wanted--;
    }
    union.retainFirst(wanted);
  }

  /** Skips blocks of documents that have these typos and less relevance, where Lucene can tell. */
  void limitRelevance(int typos, float least) {
    // The frequencies of several spellings add up, so the impacts of one would bound nothing.
    if (wanted == 1 && leastTypos() == typos && spellings[0].docs() instanceof ImpactsDISI docs) {
      docs.setMinCompetitiveScore(least);
    }
  }

  @Override
  public long cost() {
    return union.cost();
  }
}
