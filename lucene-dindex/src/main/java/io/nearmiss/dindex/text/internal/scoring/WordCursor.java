package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.text.internal.scoring.Spellings.Tier;
import io.nearmiss.dindex.text.internal.scoring.WordPostings.Source;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ImpactsDISI;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** The documents with any spelling of a word. Only a document's best spellings count. */
final class WordCursor extends Cursor {
  private final @Nullable SegmentField field;
  private final @Nullable SimScorer scorer;
  private final Source[] sources;

  /** Moves the sources. Most words have just one, which then needs no heap. */
  private final DocIdSetIterator docs;

  /** The sources that are on the current document. */
  private final int[] present;

  /** How many of the sources, best first, are still wanted. */
  private int wanted;

  /** Position in the upper half and source in the lower, in order, for {@link #readDoc}. */
  private long[] occurrences = new long[0];

  private int occurrenceCount;
  private int readDoc = -1;
  private float leastRelevance;

  /**
   * A cursor over open postings.
   *
   * @param field null if the segment lacks it
   * @param scorer null if relevance is not wanted
   */
  WordCursor(List<Source> sources, @Nullable SegmentField field, @Nullable SimScorer scorer) {
    this.field = field;
    this.scorer = scorer;
    this.sources = sources.toArray(new Source[0]);
    wanted = sources.size();
    present = new int[wanted];
    docs =
        wanted == 1
            ? sources.get(0).docs()
            : new DocUnion(sources.stream().map(Source::docs).toList());
  }

  @Override
  public int advance(int target) throws IOException {
    doc = target == doc + 1 ? docs.nextDoc() : docs.advance(target);
    return doc;
  }

  private int findPresent() {
    return sources.length == 1 ? 1 : ((DocUnion) docs).membersOn(doc, present);
  }

  @Override
  boolean judge() throws IOException {
    if (sources.length == 1) {
      Source only = sources[0];
      typos = only.tier().typos();
      relevance = scorer == null ? 0 : relevanceAt(only.tier().weight() * only.freq());
      return true;
    }
    int count = findPresent();
    typos = Integer.MAX_VALUE;
    // A double sums these exactly, so the order in which the heap gives them does not matter.
    double freq = 0;
    for (int i = 0; i < count; i++) {
      Source source = sources[present[i]];
      Tier tier = source.tier();
      if (tier.typos() <= typos) {
        freq = (tier.typos() < typos ? 0 : freq) + (double) tier.weight() * source.freq();
        typos = tier.typos();
      }
    }
    relevance = relevanceAt((float) freq);
    return count > 0;
  }

  float relevanceAt(float freq) throws IOException {
    return scorer == null || field == null || freq <= 0 ? 0 : scorer.score(freq, field.norm(doc));
  }

  /** How often the current document has the word. In a field without positions all are at 0. */
  int readOccurrences() throws IOException {
    if (readDoc != doc) {
      readDoc = doc;
      occurrenceCount = 0;
      int count = findPresent();
      for (int i = 0; i < count; i++) {
        read(present[i]);
      }
      if (count > 1) {
        Arrays.sort(occurrences, 0, occurrenceCount);
      }
    }
    return occurrenceCount;
  }

  private void read(int source) throws IOException {
    PostingsEnum postings = sources[source].postings();
    if (field == null || !field.hasPositions) {
      append(0, source);
    } else if (postings != null) {
      for (int left = postings.freq(); left > 0; left--) {
        append(postings.nextPosition(), source);
      }
    }
  }

  private void append(int position, int source) {
    occurrences = ArrayUtil.grow(occurrences, occurrenceCount + 1);
    occurrences[occurrenceCount++] = (long) position << 32 | source;
  }

  /** The first occurrence at a position or after it. */
  int occurrenceFrom(long position) {
    if (position > Integer.MAX_VALUE) {
      return occurrenceCount;
    }
    // No source has the number -1, so the search ends at the place before the position's first.
    return ~Arrays.binarySearch(occurrences, 0, occurrenceCount, (position << 32) - 1);
  }

  int positionOf(int occurrence) {
    return (int) (occurrences[occurrence] >> 32);
  }

  Tier tierOf(int occurrence) {
    return sources[(int) occurrences[occurrence]].tier();
  }

  @Override
  int leastTypos() {
    return sources.length == 0 ? SlotLayout.REQUIRED : sources[0].tier().typos();
  }

  /** A similarity's score never falls with the frequency, nor rises with the norm. */
  @Override
  double mostRelevance() {
    return scorer == null || sources.length == 0 ? 0 : scorer.score(Integer.MAX_VALUE, 1);
  }

  @Override
  void limitTypos(int most) {
    int before = wanted;
    while (wanted > 0 && sources[wanted - 1].tier().typos() > most) {
      wanted--;
    }
    if (wanted < before && sources.length > 1) {
      ((DocUnion) docs).retainFirst(wanted);
    }
  }

  /** Skips blocks of documents that have these typos and less relevance, where Lucene can tell. */
  void limitRelevance(int typos, float least) {
    // The frequencies of several spellings add up, so the impacts of one would bound nothing.
    if (least > leastRelevance
        && wanted == 1
        && leastTypos() == typos
        && sources[0].docs() instanceof ImpactsDISI skipping) {
      leastRelevance = least;
      skipping.setMinCompetitiveScore(least);
    }
  }

  @Override
  public long cost() {
    return docs.cost();
  }
}
