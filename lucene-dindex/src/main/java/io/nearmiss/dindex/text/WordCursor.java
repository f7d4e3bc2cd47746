package io.nearmiss.dindex.text;

import io.nearmiss.dindex.text.Word.Fit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.jspecify.annotations.Nullable;

/** The documents with any spelling of a word. Only a document's best spellings count. */
final class WordCursor extends Cursor {
  /** A spelling at a position. */
  record Occurrence(int position, Fit fit) {}

  private static final int RARE = 32;

  private final SegmentField field;
  private final @Nullable SimScorer scorer;
  private final List<PostingsEnum> postings = new ArrayList<>();
  private final List<Fit> fits = new ArrayList<>();
  private final Union union;
  private final int[] present;

  /**
   * Opens a word's postings.
   *
   * @param scorer null if relevance is not wanted
   */
  WordCursor(Word word, SegmentField field, @Nullable SimScorer scorer, boolean withPositions)
      throws IOException {
    this.field = field;
    this.scorer = scorer;
    int flags = withPositions ? PostingsEnum.POSITIONS : PostingsEnum.FREQS;
    for (Word.Tier tier : word.tiers()) {
      MergedPostings rare = new MergedPostings(withPositions);
      tier.forEachIn(
          field.dictionary,
          term -> {
            // The bar rises with each open enum, which keeps their number small.
            if (term.docFreq() <= RARE * (1 + postings.size())) {
              rare.addAll(field.borrowPostings(flags));
            } else {
              add(term.postings(null, flags), tier.fit());
            }
          });
      if (rare.cost() > 0) {
        add(rare, tier.fit());
      }
    }
    union = new Union(postings);
    present = new int[postings.size()];
  }

  private void add(PostingsEnum docs, Fit fit) {
    postings.add(docs);
    fits.add(fit);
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
      Fit fit = fits.get(present[i]);
      if (fit.typos() <= typos) {
        freq = (fit.typos() < typos ? 0 : freq) + fit.weight() * postings.get(present[i]).freq();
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
      PostingsEnum member = postings.get(present[i]);
      for (int left = field.hasPositions ? member.freq() : 1; left > 0; left--) {
        int position = field.hasPositions ? member.nextPosition() : 0;
        all.add(new Occurrence(position, fits.get(present[i])));
      }
    }
    if (count > 1) {
      all.sort(Comparator.comparingInt(Occurrence::position));
    }
    return all;
  }

  @Override
  void limitTypos(int most) {
    union.retain(member -> fits.get(member).typos() <= most);
  }

  @Override
  public long cost() {
    return union.cost();
  }
}
