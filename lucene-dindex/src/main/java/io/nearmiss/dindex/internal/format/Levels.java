package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.CountingSort;
import io.nearmiss.sidecar.TermBlock;
import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexInput;

/**
 * The D-index proper, over the terms of one length (Dohnal, Gennaro and Zezula, "Approximate
 * Searching in Large Collections of Text Data").
 *
 * <p>A <em>level</em> combines m {@link RhoSplit}s into 2^m <em>separable buckets</em>, one for
 * each choice of sides. A term goes to the first level at which no split excludes it, or else to
 * the <em>exclusion bucket</em>, which comes last. One edit moves a split's function by at most 1,
 * so a search of radius r needs only the sides that lie within r of the query's values.
 *
 * <p>Take two splits with ρ = 0, both at the median 3, and a query with the values 6 and 3. At
 * radius 1 it reaches the high side of the first split and both sides of the second: two of four
 * buckets.
 *
 * @lucene.internal
 */
public final class Levels {
  /** Receives a run of neighbouring buckets, as terms counted from the first of their length. */
  public interface Visitor {
    void visit(int from, int to) throws IOException;
  }

  private record Level(List<RhoSplit> splits, int firstBucket) {
    /** A term's bucket, or {@link RhoSplit#EXCLUDED}. */
    int bucketOf(int[] values, int at) {
      int bucket = 0;
      for (int i = 0; i < splits.size(); i++) {
        bucket |= splits.get(i).side(values, at) << i;
      }
      return bucket < 0 ? RhoSplit.EXCLUDED : firstBucket + bucket;
    }

    int endBucket() {
      return firstBucket + (1 << splits.size());
    }
  }

  private final List<Level> levels;
  private final int[] bucketStarts;

  private Levels(List<Level> levels, int[] bucketStarts) {
    this.levels = levels;
    this.bucketStarts = bucketStarts;
  }

  /**
   * Sizes the levels by the terms, writes them, and returns the terms in order of bucket.
   *
   * @param values each term's values of the measures' functions, end to end
   */
  static int[] write(Measures measures, int[] values, int count, DataOutput meta)
      throws IOException {
    int functions = measures.functions();
    assert values.length == count * functions;
    int[] bucketOf = new int[count];
    int[] waiting = new int[count];
    Arrays.setAll(waiting, term -> term);
    int buckets = 0;
    int used = 0;
    for (int depth = 0, size; (size = measures.splitsFor(depth, waiting.length)) > 0; depth++) {
      meta.writeVInt(size);
      List<RhoSplit> splits = new ArrayList<>();
      while (splits.size() < size) {
        int function = used++ % functions;
        int median = median(values, functions, function, waiting);
        splits.add(new RhoSplit(function, median, measures.rho()));
        meta.writeVInt(median);
      }
      Level level = new Level(splits, buckets);
      int excluded = 0;
      for (int term : waiting) {
        bucketOf[term] = level.bucketOf(values, term * functions);
        if (bucketOf[term] == RhoSplit.EXCLUDED) {
          waiting[excluded++] = term;
        }
      }
      waiting = Arrays.copyOf(waiting, excluded);
      buckets = level.endBucket();
    }
    meta.writeVInt(0);
    for (int term : waiting) {
      bucketOf[term] = buckets;
    }
    CountingSort byBucket = CountingSort.of(bucketOf, buckets + 1);
    for (int bucket = 0; bucket <= buckets; bucket++) {
      meta.writeVInt(byBucket.starts()[bucket + 1] - byBucket.starts()[bucket]);
    }
    return byBucket.order();
  }

  /** Writes no level, which leaves all terms in the exclusion bucket. */
  static void writeUnsplit(int count, DataOutput meta) throws IOException {
    meta.writeVInt(0);
    meta.writeVInt(count);
  }

  /** The value at or below which a sample of the terms comes closest to being halved. */
  private static int median(int[] values, int functions, int function, int[] terms) {
    int[] sample = new int[Math.min(terms.length, 255)];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = values[terms[i * terms.length / sample.length] * functions + function];
    }
    Arrays.sort(sample);
    int middle = sample[sample.length / 2];
    int below = 0;
    int above = 0;
    for (int value : sample) {
      below += value < middle ? 1 : 0;
      above += value > middle ? 1 : 0;
    }
    return below > above ? middle - 1 : middle;
  }

  static Levels read(IndexInput meta, Measures measures) throws IOException {
    List<Level> levels = new ArrayList<>();
    int buckets = 0;
    int used = 0;
    for (int size;
        (size = Damage.readVInt(meta, "the number of splits", 0, measures.functions())) > 0; ) {
      List<RhoSplit> splits = new ArrayList<>();
      while (splits.size() < size) {
        splits.add(new RhoSplit(used++ % measures.functions(), meta.readVInt(), measures.rho()));
      }
      levels.add(new Level(splits, buckets));
      buckets += 1 << size;
      if (buckets > meta.length() - meta.getFilePointer()) {
        throw new CorruptIndexException("there is no room for " + buckets + " buckets", meta);
      }
    }
    int[] starts = new int[buckets + 2];
    for (int bucket = 0; bucket <= buckets; bucket++) {
      starts[bucket + 1] =
          starts[bucket]
              + Damage.readVInt(
                  meta, "the size of a bucket", 0, TermBlock.MAX_TERMS - starts[bucket]);
    }
    return new Levels(levels, starts);
  }

  int size() {
    return bucketStarts[bucketStarts.length - 1];
  }

  /** Visits the buckets that can hold a term whose values are within reach of the query's. */
  public void visit(int[] query, int reach, Visitor visitor) throws IOException {
    for (Level level : levels) {
      // A bit for each split of which only one side is within reach, and which side that is.
      int forced = 0;
      int forcedSides = 0;
      boolean reachesABucket = true;
      boolean goesDeeper = false;
      for (int i = 0; i < level.splits().size(); i++) {
        RhoSplit split = level.splits().get(i);
        boolean low = split.reaches(0, query, reach);
        boolean high = split.reaches(1, query, reach);
        reachesABucket &= low || high;
        forced |= low && high ? 0 : 1 << i;
        forcedSides |= high && !low ? 1 << i : 0;
        goesDeeper |= split.reachesExclusion(query, reach);
      }
      if (reachesABucket) {
        // Buckets that differ only in the splits below the first forced one lie side by side.
        int run = Integer.lowestOneBit(forced | 1 << level.splits().size());
        for (int bucket = level.firstBucket(); bucket < level.endBucket(); bucket += run) {
          if (((bucket - level.firstBucket()) & forced) == forcedSides) {
            visitor.visit(bucketStarts[bucket], bucketStarts[bucket + run]);
          }
        }
      }
      if (!goesDeeper) {
        return;
      }
    }
    int exclusionBucket = bucketStarts.length - 2;
    visitor.visit(bucketStarts[exclusionBucket], size());
  }
}
