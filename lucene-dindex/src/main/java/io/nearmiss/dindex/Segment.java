package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.search.BlockSearcher;
import io.nearmiss.dindex.internal.search.MatchSink;
import io.nearmiss.dindex.internal.search.WorkCounter;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.Damage;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.Arrays;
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

  private volatile @Nullable List<Block> byCodePoints;
  private volatile @Nullable List<Block> byWords;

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
    List<Block> blocks = blocks(target, sink.limit());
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
      for (int i = 0; i < blocks.size(); i++) {
        BlockSearcher.search(blocks.get(i), target, sink, direct, deadline, counterOf(stats));
      }
    } catch (Throwable failure) {
      Damage.diagnose(terms, failure);
      throw failure;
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
    List<Block> blocks = distancesFit && direct && accepted == null ? blocks(target, radius) : null;
    if (blocks == null || blocks.size() != 1) {
      return null;
    }
    try {
      return BlockSearcher.nearest(
          blocks.get(0), target, k, radius, deadline, counterOf(stats), Neighbor::new);
    } catch (Throwable failure) {
      Damage.diagnose(terms, failure);
      throw failure;
    }
  }

  private static @Nullable WorkCounter counterOf(@Nullable SearchStats stats) {
    return stats == null ? null : stats.counter;
  }

  private @Nullable List<Block> blocks(Target target, int limit) throws IOException {
    if (target.prefersDictionary(limit)) {
      return null;
    }
    List<Block> blocks = blocks(target.distance.unit);
    if (blocks != null && target.tolerance.asPrefix) {
      for (Block block : blocks) {
        if (!BlockSearcher.suitsPrefixSearch(block, target.editsWithin(limit))) {
          return null;
        }
      }
    }
    return blocks;
  }

  private @Nullable List<Block> blocks(EditUnit unit) throws IOException {
    if (unit == EditUnit.WORD) {
      List<Block> blocks = byWords;
      if (blocks == null) {
        blocks = open(DIndexSection.WORDS);
        byWords = blocks;
      }
      return blocks;
    }
    List<Block> blocks = byCodePoints;
    if (blocks == null) {
      blocks = open(DIndexSection.FASTEST);
      byCodePoints = blocks;
    }
    return blocks;
  }

  private @Nullable List<Block> open(DIndexSection section) throws IOException {
    List<Object> opened = terms.open(section, deadline);
    return opened == null ? null : Arrays.asList(opened.toArray(new Block[0]));
  }
}
