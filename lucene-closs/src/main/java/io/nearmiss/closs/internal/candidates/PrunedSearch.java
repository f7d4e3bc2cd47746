package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import io.nearmiss.closs.internal.likeness.FeatureKeys;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.LongHeap;
import org.jspecify.annotations.Nullable;

/**
 * Finds a segment's rows with the best rough scores, without reading the commonest grams' postings.
 * For one thread.
 *
 * <p>This is MaxScore (Turtle and Flood, 1995), a part at a time. Say that the list of the best
 * rows is full, and a row needs a mass of 200 to enter it. If the five commonest grams have 110
 * together, then a row needs 90 from the others. So only the others' postings are summed, and only
 * the few rows that reach 90 have their own grams read to complete the sum. Common grams have the
 * longest postings and the least mass, so most of the postings are skipped.
 */
final class PrunedSearch {
  /** Whether a row may be a candidate. */
  interface RowTest {
    boolean test(PartReader part, int row) throws IOException;
  }

  /** The share of the needed mass that is skipped. More would leave too many rows to complete. */
  private static final float SKIPPED_SHARE = 0.6f;

  /** Completing one row's sum takes as long as adding so many postings. */
  private static final int POSTINGS_PER_ROW = 24;

  private final ShortList list = new ShortList();
  private final BytesRefBuilder text = new BytesRefBuilder();

  /** For each row of the part, the mass summed so far. All 0 between parts. */
  private final char[] sums;

  /** The rows whose sum is not 0. */
  private final char[] touched;

  /** For each feature of the part, its mass in the query. All 0 between parts. */
  private final char[] massOfFeature;

  PrunedSearch(int mostRows, int mostFeatures) {
    sums = new char[mostRows];
    touched = new char[mostRows + 1];
    massOfFeature = new char[mostFeatures];
  }

  /** Offers a segment's best rows. After an exception, this object must not be used again. */
  void run(GramQuery query, List<PartReader> parts, RowTest accepted, Pacer pacer, Shortlist best)
      throws IOException {
    new SegmentRun(query, parts, accepted, pacer, best).run();
  }

  private final class SegmentRun {
    private final GramQuery query;
    private final List<PartReader> parts;
    private final RowTest accepted;
    private final Pacer pacer;
    private final Shortlist best;

    /**
     * High 32 bits: the score. Low 32: the complement of the part and the row, since a segment's
     * rows are in byte order and the earlier one wins a tie.
     */
    private final LongHeap heap;

    private float threshold;

    SegmentRun(
        GramQuery query, List<PartReader> parts, RowTest accepted, Pacer pacer, Shortlist best) {
      this.query = query;
      this.parts = parts;
      this.accepted = accepted;
      this.pacer = pacer;
      this.best = best;
      heap = new LongHeap(best.capacity);
      threshold = best.threshold();
    }

    void run() throws IOException {
      for (int part = 0; part < parts.size(); part++) {
        search(part);
      }
      while (heap.size() > 0) {
        long entry = heap.pop();
        int place = ~(int) entry;
        PartReader part = parts.get(place / RowPart.MAX_ROWS);
        best.offer(scoreOf(entry), part.text(place % RowPart.MAX_ROWS, text));
      }
    }

    private void search(int number) throws IOException {
      PartReader part = parts.get(number);
      FixedBitSet agreeing = agreeingRows(part);
      if (agreeing != null && agreeing.scanIsEmpty()) {
        return;
      }
      int[] features = new int[query.keys.length];
      for (int i = 0; i < features.length; i++) {
        features[i] = part.feature(query.keys[i]);
      }
      // The grams from this one on are skipped.
      int summed = features.length;
      float needed = threshold * query.divisor(part.part().fewestGrams);
      for (int skipped = 0; summed > 0; summed--) {
        skipped += features[summed - 1] == RowPart.ABSENT ? 0 : query.masses[summed - 1];
        if (skipped > SKIPPED_SHARE * needed) {
          break;
        }
      }
      int count;
      if (agreeing != null
          && agreeing.cardinality() * POSTINGS_PER_ROW < postings(part, features, summed)) {
        summed = 0;
        count = touchAll(agreeing);
      } else {
        count = sum(part, features, summed);
      }
      int skippedMass = 0;
      for (int i = summed; i < features.length; i++) {
        if (features[i] != RowPart.ABSENT) {
          massOfFeature[features[i]] = (char) query.masses[i];
          skippedMass += query.masses[i];
        }
      }
      collect(number, count, skippedMass, agreeing);
      for (int i = summed; i < features.length; i++) {
        if (features[i] != RowPart.ABSENT) {
          massOfFeature[features[i]] = 0;
        }
      }
    }

    /** The rows whose keys agree with the query's, or null if any row does. */
    private @Nullable FixedBitSet agreeingRows(PartReader part) throws IOException {
      FixedBitSet agreeing = null;
      List<Boolean> emptyAgrees = query.shape.emptyAgrees();
      for (int cell = 0; cell < emptyAgrees.size(); cell++) {
        String wanted = query.profile.equalCell(cell);
        if (emptyAgrees.get(cell) && wanted.isEmpty()) {
          continue;
        }
        FixedBitSet rows = new FixedBitSet(part.part().rows);
        addRows(part, FeatureKeys.ofEqualCell(cell, wanted), rows);
        if (emptyAgrees.get(cell)) {
          addRows(part, FeatureKeys.ofEqualCell(cell, ""), rows);
        }
        if (agreeing != null) {
          rows.and(agreeing);
        }
        agreeing = rows;
      }
      return agreeing;
    }

    private void addRows(PartReader part, int key, FixedBitSet rows) throws IOException {
      int feature = part.feature(key);
      if (feature != RowPart.ABSENT) {
        part.readPostings(feature, list);
        for (int i = 0; i < list.size(); i++) {
          rows.set(list.get(i));
        }
      }
    }

    private int postings(PartReader part, int[] features, int summed) throws IOException {
      int postings = 0;
      for (int i = 0; i < summed; i++) {
        postings += features[i] == RowPart.ABSENT ? 0 : part.rowsWith(features[i]);
      }
      return postings;
    }

    private int touchAll(FixedBitSet rows) {
      int count = 0;
      long[] words = rows.getBits();
      for (int word = 0; word < words.length; word++) {
        for (long bits = words[word]; bits != 0; bits &= bits - 1) {
          touched[count++] = (char) (word * Long.SIZE + Long.numberOfTrailingZeros(bits));
        }
      }
      return count;
    }

    /** Adds up the postings of the first grams, and returns the number of rows touched. */
    private int sum(PartReader part, int[] features, int summed) throws IOException {
      int count = 0;
      for (int i = 0; i < summed; i++) {
        if (features[i] != RowPart.ABSENT) {
          part.readPostings(features[i], list);
          pacer.spend(list.size() / Byte.SIZE);
          count = add(query.masses[i], count);
        }
      }
      return count;
    }

    private int add(int mass, int touchedBefore) {
      int count = touchedBefore;
      for (int i = 0, size = list.size(); i < size; i++) {
        int row = list.get(i);
        int sum = sums[row];
        sums[row] = (char) (sum + mass);
        // Without a branch, which could not be predicted: the row is kept only if its sum was 0.
        touched[count] = (char) row;
        count += (sum - 1) >>> 31;
      }
      return count;
    }

    /** Scores the touched rows that may still enter the list, and clears their sums. */
    private void collect(int number, int count, int skippedMass, @Nullable FixedBitSet agreeing)
        throws IOException {
      PartReader part = parts.get(number);
      float leastDivisor = query.divisor(part.part().fewestGrams);
      int leastSum = leastSum(leastDivisor, skippedMass);
      for (int i = 0; i < count; i++) {
        int row = touched[i];
        int sum = sums[row];
        sums[row] = 0;
        if (sum >= leastSum
            && (agreeing == null || agreeing.get(row))
            && offer(number, row, sum, skippedMass)) {
          leastSum = leastSum(leastDivisor, skippedMass);
        }
      }
    }

    /** One less than what the shortest row needs, so that rounding cannot lose a tie. */
    private int leastSum(float leastDivisor, int skippedMass) {
      return (int) (threshold * leastDivisor) - 1 - skippedMass;
    }

    /** Completes a row's sum, and says whether the row was listed. */
    private boolean offer(int number, int row, int sum, int skippedMass) throws IOException {
      PartReader part = parts.get(number);
      int grams = part.gramCount(row);
      float score = query.score(sum + skippedMass, grams);
      if (score >= threshold && skippedMass > 0) {
        part.readFeatures(row, grams, list);
        int mass = sum;
        for (int i = 0; i < grams; i++) {
          mass += massOfFeature[list.get(i)];
        }
        score = query.score(mass, grams);
      }
      if (score < threshold) {
        return false;
      }
      long entry =
          (long) Float.floatToIntBits(score) << Integer.SIZE
              | Integer.toUnsignedLong(~(number * RowPart.MAX_ROWS + row));
      pacer.spend(grams);
      if ((heap.size() == best.capacity && entry < heap.top()) || !accepted.test(part, row)) {
        return false;
      }
      heap.insertWithOverflow(entry);
      if (heap.size() == best.capacity) {
        threshold = Math.max(threshold, scoreOf(heap.top()));
      }
      return true;
    }
  }

  private static float scoreOf(long entry) {
    return Float.intBitsToFloat((int) (entry >>> Integer.SIZE));
  }
}
