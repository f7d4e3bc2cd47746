package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.search.BlockSearcher;
import io.nearmiss.dindex.internal.search.MatchSink;
import io.nearmiss.dindex.internal.search.WorkCounter;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.Damage;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Cached;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** One field of one segment, searched by its D-index or else its dictionary. Thread-safe. */
final class Segment {
  final LeafReader reader;
  final SegmentTerms terms;

  /** The documents that count, or null for all. */
  final @Nullable Bits accepted;

  /** Whether no wrapping reader can hide terms or renumber documents. */
  final boolean direct;

  /** The caller's deadline, or the reader's own if that comes first. */
  final Deadline deadline;

  // What the last search used, which saves the next one a look-up unless it has been evicted.
  private volatile @Nullable Cached<List<Object>> byCodePoints;
  private volatile @Nullable Cached<List<Object>> byWords;

  /**
   * Prepares a segment.
   *
   * @param deadline what may end a search besides the reader's own time-out
   */
  Segment(LeafReader reader, SegmentTerms terms, @Nullable Bits accepted, Deadline deadline) {
    this.reader = reader;
    this.terms = terms;
    this.accepted = accepted;

    direct = terms.isDirect();
    this.deadline = deadline.or(terms.deadline());
  }

  Segment until(Deadline deadline) {
    return new Segment(reader, terms, accepted, deadline);
  }

  void search(Target target, MatchSink sink, @Nullable SearchStats stats) throws IOException {
    Cached<List<Object>> blocks = acquire(target, sink.limit());
    if (blocks == null) {
      // The predicate needs a target of its own, since it may be called in the middle of the walk.
      Target single = new Target(target.text, target.tolerance);
      int limit = sink.limit();
      TermsEnum dictionary =
          terms.iterator(
              term -> single.distanceTo(term.utf8ToString(), limit) != Target.NO_MATCH, deadline);
      long seen = new DictionaryWalk(dictionary, target, sink).run(deadline);
      if (stats != null) {
        stats.counter.add(seen, seen, 0, 0);
      }
      return;
    }
    try {
      List<Object> all = blocks.get();
      for (int i = 0; i < all.size(); i++) {
        BlockSearcher.search((Block) all.get(i), target, sink, direct, deadline, counterOf(stats));
      }
    } catch (Throwable failure) {
      Damage.diagnose(terms, failure);
      throw failure;
    } finally {
      blocks.decRef();
    }
  }

  /**
   * The k nearest terms within a radius, or null unless the segment is one block whose stored
   * counts are those of the documents that count.
   */
  @Nullable List<Neighbor> nearestByStoredRanks(
      Target target, int k, int radius, @Nullable SearchStats stats) throws IOException {
    boolean distancesFit =
        target.radius <= BlockSearcher.MAX_RANKED_DISTANCE || target.distance.costs.isUnit();
    Cached<List<Object>> blocks =
        distancesFit && direct && accepted == null ? acquire(target, radius) : null;
    if (blocks == null) {
      return null;
    }
    try {
      List<Object> all = blocks.get();
      return all.size() != 1
          ? null
          : BlockSearcher.nearest(
              (Block) all.get(0), target, k, radius, deadline, counterOf(stats), Neighbor::new);
    } catch (Throwable failure) {
      Damage.diagnose(terms, failure);
      throw failure;
    } finally {
      blocks.decRef();
    }
  }

  private static @Nullable WorkCounter counterOf(@Nullable SearchStats stats) {
    return stats == null ? null : stats.counter;
  }

  /** A reference to the blocks, which the caller gives back, or null to walk the dictionary. */
  private @Nullable Cached<List<Object>> acquire(Target target, int limit) throws IOException {
    if (target.prefersDictionary(limit)) {
      return null;
    }
    Cached<List<Object>> blocks = acquire(target.distance.unit);
    if (blocks != null && target.tolerance.asPrefix) {
      for (Object block : blocks.get()) {
        if (!BlockSearcher.suitsPrefixSearch((Block) block, target.editsWithin(limit))) {
          blocks.decRef();
          return null;
        }
      }
    }
    return blocks;
  }

  private @Nullable Cached<List<Object>> acquire(EditUnit unit) throws IOException {
    Cached<List<Object>> blocks = unit == EditUnit.WORD ? byWords : byCodePoints;
    if (blocks != null && blocks.tryIncRef()) {
      return blocks;
    }
    if (unit == EditUnit.WORD) {
      blocks = terms.acquire(DIndexSection.WORDS, deadline);
      byWords = blocks;
    } else {
      blocks = terms.acquire(DIndexSection.FASTEST, deadline);
      byCodePoints = blocks;
    }
    return blocks;
  }
}
