package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import io.nearmiss.closs.internal.likeness.FeatureKeys;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a part that agree with a query in the cells that must. */
final class AgreeingRows {
  private AgreeingRows() {}

  /** The rows, or null if any row agrees. */
  static @Nullable FixedBitSet of(GramQuery query, PartReader part, StoredShorts scratch)
      throws IOException {
    FixedBitSet agreeing = null;
    List<Boolean> emptyAgrees = query.shape.emptyAgrees();
    for (int cell = 0; cell < emptyAgrees.size(); cell++) {
      String wanted = query.profile.equalCell(cell);
      if (emptyAgrees.get(cell) && wanted.isEmpty()) {
        continue;
      }
      FixedBitSet rows = new FixedBitSet(part.part().rows);
      addRows(part, FeatureKeys.ofEqualCell(cell, wanted), scratch, rows);
      if (emptyAgrees.get(cell)) {
        addRows(part, FeatureKeys.ofEqualCell(cell, ""), scratch, rows);
      }
      if (agreeing != null) {
        rows.and(agreeing);
      }
      agreeing = rows;
    }
    return agreeing;
  }

  private static void addRows(PartReader part, int key, StoredShorts scratch, FixedBitSet rows)
      throws IOException {
    int feature = part.feature(key);
    if (feature != RowPart.ABSENT) {
      part.readPostings(feature, scratch);
      for (int i = 0; i < scratch.size(); i++) {
        rows.set(scratch.get(i));
      }
    }
  }
}
