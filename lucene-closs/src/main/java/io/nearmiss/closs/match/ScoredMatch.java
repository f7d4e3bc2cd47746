package io.nearmiss.closs.match;

import java.util.List;
import org.apache.lucene.search.Explanation;

/**
 * A row that is like a query.
 *
 * @param values the row's values as they are indexed, in the order of {@link MatchFields#names}
 * @param score how alike the two are, above 0 and up to 1
 * @param confidence an estimate of the probability that this is the right row. It rises with the
 *     score, and falls if other rows score nearly as well.
 * @param explanation the parts of the score, and what became of each word
 */
public record ScoredMatch(
    List<String> values, float score, float confidence, Explanation explanation) {
  /** The confidence from which a match is more likely right than wrong. */
  public static final float LIKELY = 0.5f;

  /** Copies the values. */
  public ScoredMatch {
    values = List.copyOf(values);
  }

  /** The first value, which is the only one if one field is matched. */
  public String value() {
    return values.get(0);
  }
}
