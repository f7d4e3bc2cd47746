package io.nearmiss.dindex.text.internal.alike;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Reservation;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.RamUsageEstimator;
import org.jspecify.annotations.Nullable;

/**
 * The hashes of a field's words that have {@link Decorations}, which the cache keeps for each
 * segment. They show that a typed word has no {@link LookAlikes} without a seek in the dictionary.
 * Immutable.
 *
 * @lucene.internal
 */
public final class DecoratedWords {
  private static final int TERMS_BETWEEN_CHECKS = 1 << 10;

  /** For each segment, or null for one that the cache does not have. */
  private final List<int @Nullable []> sortedHashes = new ArrayList<>();

  /** Takes what the cache has for some segments, and has it build the rest for later searches. */
  public DecoratedWords(List<LeafReaderContext> leaves, String field, Deadline deadline)
      throws IOException {
    for (LeafReaderContext leaf : leaves) {
      SegmentTerms terms = SegmentTerms.of(leaf.reader(), field);
      if (terms != null) {
        sortedHashes.add(terms.hint("decorated words", DecoratedWords::hashesOf, deadline));
      }
    }
  }

  private static int @Nullable [] hashesOf(Terms terms, Reservation room, Deadline deadline)
      throws IOException {
    int[] hashes = new int[0];
    int size = 0;
    long seen = 0;
    TermsEnum words = terms.iterator();
    for (BytesRef term = words.next(); term != null; term = words.next()) {
      if (++seen % TERMS_BETWEEN_CHECKS == 0) {
        deadline.check();
      }
      String word = Utf8.isValid(term) ? term.utf8ToString() : "";
      if (Decorations.areIn(word)) {
        if (size == hashes.length) {
          int longer = ArrayUtil.oversize(size + 1, Integer.BYTES);
          // An array and its copy are held together, here and at the end.
          if (!room.resize(2L * longer * Integer.BYTES)) {
            return null;
          }
          hashes = ArrayUtil.growExact(hashes, longer);
        }
        hashes[size++] = Decorations.plainHash(word);
      }
    }
    int[] sorted = Arrays.copyOf(hashes, size);
    Arrays.sort(sorted);
    return room.resize(RamUsageEstimator.sizeOf(sorted)) ? sorted : null;
  }

  /** As {@link SortedWords#mayHaveDecorated}. */
  public boolean mayHave(String plain) {
    int hash = Decorations.plainHash(plain);
    for (int[] segment : sortedHashes) {
      if (segment == null || Arrays.binarySearch(segment, hash) >= 0) {
        return true;
      }
    }
    return false;
  }
}
