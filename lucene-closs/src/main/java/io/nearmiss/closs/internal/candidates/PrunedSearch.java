package io.nearmiss.closs.internal.candidates;

import static io.nearmiss.closs.internal.candidates.RowPart.ABSENT;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import java.io.IOException;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds a part's rows with the best rough scores, without reading the commonest grams' postings.
 * For one thread, until it throws.
 *
 * <p>This is the idea of MaxScore. Say that the list of the best rows is full, and a row needs a
 * mass of 200 to enter it. If the five commonest grams have 80 together, then a row needs 120 from
 * the others. So only the others' postings are summed, and only the few rows that reach 120 have
 * their own grams read to complete the sum. Common grams have the longest postings and the least
 * mass, so this skips the most work.
 */
final class PrunedSearch {
  /** The share of the needed mass that is skipped. More would leave too many rows to complete. */
  private static final float SKIPPED_SHARE = 0.45f;

  /** Completing one row's sum takes as long as adding so many postings. */
  private static final int POSTINGS_PER_ROW = 24;

  private final Pacer pacer;
  private final StoredShorts list = new StoredShorts();
  private final RowSums sums;

  /** For each of the query's grams, its feature in the part. */
  private final int[] features = new int[GramQuery.MAX_GRAMS];

  /** For each feature of the part, its mass if it is a skipped gram. All 0 between parts. */
  private final char[] skippedMasses;

  PrunedSearch(int mostRows, int mostFeatures, Pacer pacer) {
    this.pacer = pacer;
    sums = new RowSums(mostRows);
    skippedMasses = new char[mostFeatures];
  }

  /** Offers the rows of the part with this number that may be among the best. */
  void search(GramQuery query, PartReader part, int number, BestRows best) throws IOException {
    FixedBitSet agreeing = AgreeingRows.of(query, part, list);
    if (agreeing != null && agreeing.scanIsEmpty()) {
      return;
    }
    for (int i = 0; i < query.keys.length; i++) {
      features[i] = part.feature(query.keys[i]);
    }
    // What the shortest row needs, less 1 so that rounding cannot lose a tie.
    int needed = (int) (best.threshold / query.factor(part.part().fewestGrams)) - 1;
    int summed = gramsToSum(query, needed);
    boolean fewAgree =
        agreeing != null && agreeing.cardinality() * POSTINGS_PER_ROW < postings(part, summed);
    summed = fewAgree ? 0 : summed;
    int skipped = markSkipped(query, summed, true);
    sums.reset(query.totalMass, needed - skipped);
    if (agreeing != null && fewAgree) {
      listAll(agreeing);
    }
    sum(query, part, summed);
    complete(query, part, number, skipped, agreeing, best);
    markSkipped(query, summed, false);
  }

  /** How many of the rarest grams are summed. The others are skipped. */
  private int gramsToSum(GramQuery query, int needed) {
    int summed = query.keys.length;
    for (int skipped = 0; summed > 0; summed--) {
      skipped += features[summed - 1] == ABSENT ? 0 : query.masses[summed - 1];
      if (skipped > SKIPPED_SHARE * needed) {
        break;
      }
    }
    return summed;
  }

  private int postings(PartReader part, int summed) throws IOException {
    int postings = 0;
    for (int i = 0; i < summed; i++) {
      postings += features[i] == ABSENT ? 0 : part.rowsWith(features[i]);
    }
    return postings;
  }

  /** Sets or clears the skipped grams' masses, and returns their sum. */
  private int markSkipped(GramQuery query, int summed, boolean set) {
    int skipped = 0;
    for (int i = summed; i < query.keys.length; i++) {
      if (features[i] != ABSENT) {
        skippedMasses[features[i]] = set ? (char) query.masses[i] : 0;
        skipped += query.masses[i];
      }
    }
    return skipped;
  }

  private void listAll(FixedBitSet rows) {
    BitSetIterator each = new BitSetIterator(rows, 0);
    for (int row = each.nextDoc(); row != NO_MORE_DOCS; row = each.nextDoc()) {
      sums.list(row);
    }
  }

  private void sum(GramQuery query, PartReader part, int summed) throws IOException {
    for (int i = 0; i < summed; i++) {
      if (features[i] != ABSENT) {
        part.readPostings(features[i], list);
        pacer.spend(list.size() / Byte.SIZE);
        sums.add(list, query.masses[i]);
      }
    }
  }

  /** Scores the listed rows that would be good enough if they had all the skipped grams. */
  private void complete(
      GramQuery query,
      PartReader part,
      int number,
      int skipped,
      @Nullable FixedBitSet agreeing,
      BestRows best)
      throws IOException {
    char[] gramCounts = part.part().gramCounts;
    float bestFactor = query.factor(part.part().fewestGrams);
    for (int i = 0, count = sums.listedCount(); i < count; i++) {
      int row = sums.listed(i);
      int sum = sums.sum(row);
      if ((sum + skipped) * bestFactor < best.threshold) {
        continue;
      }
      int grams = gramCounts[row];
      if (query.score(sum + skipped, grams) >= best.threshold
          && (agreeing == null || agreeing.get(row))) {
        float score = query.score(skipped == 0 ? sum : sum + skippedMass(part, row, grams), grams);
        if (score >= best.threshold) {
          pacer.spend(grams);
          best.offer(number, row, score);
        }
      }
    }
  }

  private int skippedMass(PartReader part, int row, int grams) throws IOException {
    part.readFeatures(row, grams, list);
    int mass = 0;
    for (int i = 0; i < grams; i++) {
      mass += skippedMasses[list.get(i)];
    }
    return mass;
  }
}
