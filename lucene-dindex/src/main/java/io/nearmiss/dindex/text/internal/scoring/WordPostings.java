package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.text.internal.scoring.Spellings.Tier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ImpactsDISI;
import org.apache.lucene.search.MaxScoreCache;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Opens the postings of a word's spellings in one segment, in as little memory as is quick. */
final class WordPostings {
  /** What is read of the postings. */
  enum Detail {
    DOCS(PostingsEnum.NONE),
    FREQS(PostingsEnum.FREQS),
    /** Frequencies, and the highest of each block. */
    IMPACTS(PostingsEnum.FREQS),
    /** The positions of listed terms. Those of a prefix's completions are not worth their cost. */
    LISTED_POSITIONS(PostingsEnum.POSITIONS),
    ALL_POSITIONS(PostingsEnum.POSITIONS);

    final int flags;

    Detail(int flags) {
      this.flags = flags;
    }
  }

  /**
   * The documents of one term, or of several that fit equally well.
   *
   * @param postings moved by {@code docs}; null if each document counts once and has no positions
   */
  record Source(Tier tier, DocIdSetIterator docs, @Nullable PostingsEnum postings) {
    int freq() throws IOException {
      return postings == null ? 1 : postings.freq();
    }
  }

  /** An open enum with positions, as Lucene 9.12 lays it out. */
  private static final int ENUM_BYTES = 5_000;

  private static final int ENTRY_BYTES = 9;

  /** A term with more entries than fit an enum's memory is never copied. */
  private static final int ENTRIES_IN_AN_ENUM = 512;

  /** Among a few terms memory is no concern, and only so few entries are quicker to copy. */
  private static final int ENTRIES_QUICKLY_COPIED = 16;

  private static final int FEW_TERMS = 4;
  private static final int FEW_CLAUSES = 128;

  private final SegmentField field;
  private final Detail detail;
  private final @Nullable SimScorer scorer;
  private final QueryBudget budget;
  private final List<Source> sources = new ArrayList<>();
  private @Nullable MergedPostings rare;

  private WordPostings(
      SegmentField field, Detail detail, @Nullable SimScorer scorer, QueryBudget budget) {
    this.field = field;
    this.detail = detail;
    this.scorer = scorer;
    this.budget = budget;
  }

  /** No segment needs more heap for the listed terms of a word, given its clause's number. */
  static long mostBytes(Spellings word, int clause) {
    long bytes = 0;
    for (Tier tier : word.tiers) {
      for (IndexTerm term : tier.terms()) {
        bytes +=
            term.totalFreq() <= mostCopied(tier, clause)
                ? ENTRY_BYTES * term.totalFreq()
                : ENUM_BYTES;
      }
    }
    return bytes;
  }

  private static int mostCopied(Tier tier, int clause) {
    return tier.terms().size() <= FEW_TERMS && clause < FEW_CLAUSES
        ? ENTRIES_QUICKLY_COPIED
        : ENTRIES_IN_AN_ENUM;
  }

  /**
   * A word's sources, best first.
   *
   * @param clause the number of the word's clause
   * @param budget is charged for completions, which only a segment can count
   * @param candidates a guess at how many documents will be asked about
   */
  static List<Source> open(
      Spellings word,
      int clause,
      SegmentField field,
      Detail detail,
      @Nullable SimScorer scorer,
      QueryBudget budget,
      long candidates)
      throws IOException {
    WordPostings opened = new WordPostings(field, detail, scorer, budget);
    for (Tier tier : word.tiers) {
      for (IndexTerm term : tier.terms()) {
        if (field.seek(term)) {
          opened.addCurrentTerm(tier, mostCopied(tier, clause));
        }
      }
      if (detail == Detail.ALL_POSITIONS) {
        opened.addCompletionsWithPositions(tier);
      } else if (!tier.prefixes().isEmpty()) {
        opened.addCompletions(tier, candidates);
      }
      opened.endTier(tier);
    }
    return opened.sources;
  }

  /** Returns the bytes that the term takes. */
  private long addCurrentTerm(Tier tier, int mostCopied) throws IOException {
    TermsEnum term = field.dictionary;
    long entries = term.totalTermFreq();
    if (entries <= mostCopied) {
      rare = rare != null ? rare : new MergedPostings(detail.flags == PostingsEnum.POSITIONS);
      rare.addAll(field.borrowPostings(Math.max(detail.flags, PostingsEnum.FREQS)));
      return ENTRY_BYTES * entries;
    }
    if (detail == Detail.IMPACTS && scorer != null && sources.isEmpty()) {
      ImpactsEnum impacts = term.impacts(detail.flags);
      var skipping = new ImpactsDISI(impacts, new MaxScoreCache(impacts, scorer));
      sources.add(new Source(tier, skipping, impacts));
    } else {
      PostingsEnum postings = term.postings(null, detail.flags);
      sources.add(new Source(tier, postings, detail == Detail.DOCS ? null : postings));
    }
    return ENUM_BYTES;
  }

  private void endTier(Tier tier) {
    if (rare != null) {
      sources.add(new Source(tier, rare, rare));
      rare = null;
    }
  }

  private void addCompletionsWithPositions(Tier tier) throws IOException {
    for (BytesRef prefix : tier.prefixes()) {
      field.forEachCompletion(
          prefix, term -> budget.holdInSegment(addCurrentTerm(tier, ENTRIES_IN_AN_ENUM)));
    }
  }

  private void addCompletions(Tier tier, long candidates) throws IOException {
    budget.holdInSegment(field.maxDoc / Byte.SIZE + CompletionDocs.MOST_OPEN * ENUM_BYTES);
    CompletionDocs docs = new CompletionDocs(field, tier.prefixes(), candidates);
    // Only now can a time-out end the reading without leaving a partial result unreported.
    if (field.isTimed() || candidates < field.maxDoc) {
      docs.read();
    }
    sources.add(new Source(tier, docs, null));
  }
}
