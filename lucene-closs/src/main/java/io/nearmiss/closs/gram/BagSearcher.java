package io.nearmiss.closs.gram;

import io.nearmiss.closs.internal.bags.OverlapCursor;
import io.nearmiss.closs.internal.bags.SortedGrams;
import io.nearmiss.closs.internal.bags.StoredBags;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.Damage;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Cached;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ObjIntConsumer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Finds the terms of a field whose q-gram bags overlap a text's. It works on any index, and reads
 * the {@link BagSection} where there is one. A term counts once however many segments have it, and
 * not at all without a live document. Thread-safe.
 */
public final class BagSearcher {
  /** A term, and the number of grams that it shares with the text. */
  public record Match(String term, int overlap) {}

  private final IndexReader reader;
  private final String field;
  private final int q;

  /** A searcher by bigrams. */
  public BagSearcher(IndexReader reader, String field) {
    this(reader, field, SortedGrams.DEFAULT_GRAM_SIZE);
  }

  /** A searcher by grams of q code points. */
  public BagSearcher(IndexReader reader, String field, int q) {
    this.reader = reader;
    this.field = field;
    this.q = SortedGrams.checkGramSize(q);
  }

  /** The terms that share at least so many grams with a text, by falling overlap, then by term. */
  public List<Match> neighborhood(String text, int leastOverlap) throws IOException {
    List<Match> matches = new ArrayList<>();
    forEach(
        new SortedGrams(text, q),
        SortedGrams.checkOverlap(leastOverlap),
        Deadline.INTERRUPTS,
        (term, overlap) -> matches.add(new Match(term.utf8ToString(), overlap)));
    matches.sort(Comparator.comparingInt(Match::overlap).reversed());
    return matches;
  }

  /** The size of a text's neighbourhood at each overlap. */
  public ProximityGraph proximityGraph(String text) throws IOException {
    SortedGrams bag = new SortedGrams(text, q);
    int[] exactly = new int[bag.size() + 1];
    forEach(bag, 1, Deadline.INTERRUPTS, (term, overlap) -> exactly[overlap]++);
    return ProximityGraph.ofHistogram(exactly);
  }

  /** Shows each live match once, in dictionary order, in bytes that are reused. */
  void forEach(SortedGrams bag, int least, Deadline deadline, ObjIntConsumer<BytesRef> action)
      throws IOException {
    deadline.check();
    SegmentTerms.requireTerms(reader, field);
    List<Cached<?>> held = new ArrayList<>();
    try {
      merge(firstMatches(bag, least, deadline, held), action);
    } finally {
      held.forEach(Cached::decRef);
    }
  }

  /** The cursors that have a match, each on its first. Adds what they read to {@code held}. */
  private PriorityQueue<SegmentCursor> firstMatches(
      SortedGrams bag, int least, Deadline deadline, List<Cached<?>> held) throws IOException {
    PriorityQueue<SegmentCursor> queue =
        new PriorityQueue<>(Comparator.comparing((SegmentCursor next) -> next.cursor.term));
    for (LeafReaderContext leaf : reader.leaves()) {
      SegmentTerms terms = SegmentTerms.of(leaf.reader(), field);
      if (terms != null) {
        try {
          for (OverlapCursor cursor :
              cursors(terms, bag, least, deadline.or(terms.deadline()), held)) {
            if (cursor.next()) {
              queue.add(new SegmentCursor(cursor, terms, leaf.reader().getLiveDocs()));
            }
          }
        } catch (Throwable failure) {
          Damage.diagnose(terms, failure);
          throw failure;
        }
      }
    }
    return queue;
  }

  private static void merge(PriorityQueue<SegmentCursor> queue, ObjIntConsumer<BytesRef> action)
      throws IOException {
    BytesRefBuilder shown = new BytesRefBuilder();
    boolean anyShown = false;
    while (!queue.isEmpty()) {
      SegmentCursor next = queue.remove();
      OverlapCursor cursor = next.cursor;
      try {
        if (!(anyShown && shown.get().bytesEquals(cursor.term)) && next.isLive()) {
          anyShown = true;
          shown.copyBytes(cursor.term);
          action.accept(cursor.term, cursor.overlap);
        }
        if (cursor.next()) {
          queue.add(next);
        }
      } catch (Throwable failure) {
        Damage.diagnose(next.terms, failure);
        throw failure;
      }
    }
  }

  private List<OverlapCursor> cursors(
      SegmentTerms terms, SortedGrams bag, int least, Deadline deadline, List<Cached<?>> held)
      throws IOException {
    Cached<List<BagSection.Block>> blocks = terms.acquire(BagSection.of(q), deadline);
    if (blocks == null) {
      return List.of(OverlapCursor.scanning(terms, bag, q, least, deadline));
    }
    held.add(blocks);
    List<OverlapCursor> cursors = new ArrayList<>();
    for (BagSection.Block block : blocks.get()) {
      for (StoredBags part : block.parts) {
        cursors.add(part.overlapping(bag, least, deadline));
      }
    }
    return cursors;
  }

  /** A cursor, and the segment that knows whether its terms are live. */
  private static final class SegmentCursor {
    final OverlapCursor cursor;
    final SegmentTerms terms;
    private final @Nullable TermsEnum dictionary;
    private final @Nullable Bits liveDocs;
    private @Nullable PostingsEnum postings;

    SegmentCursor(OverlapCursor cursor, SegmentTerms terms, @Nullable Bits liveDocs)
        throws IOException {
      this.cursor = cursor;
      this.terms = terms;
      this.liveDocs = liveDocs;
      dictionary = liveDocs == null && terms.isDirect() ? null : terms.terms().iterator();
    }

    boolean isLive() throws IOException {
      if (dictionary == null) {
        return true;
      }
      if (dictionary.seekExact(cursor.term)) {
        postings = dictionary.postings(postings, PostingsEnum.NONE);
        while (postings.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
          if (liveDocs == null || liveDocs.get(postings.docID())) {
            return true;
          }
        }
      }
      return false;
    }
  }
}
