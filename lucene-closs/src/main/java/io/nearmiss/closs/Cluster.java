package io.nearmiss.closs;

import io.nearmiss.closs.internal.terms.TermTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Spellings of one thing.
 *
 * @param canonical the spelling that stands for them all
 * @param count how often exactly that spelling occurs; 0 if it comes from a decision, or from
 *     removing stray spaces
 * @param variants the others, at least one, by falling count and then by code point
 */
public record Cluster(String canonical, long count, List<Variant> variants) {
  /** Puts the variants in order. */
  public Cluster {
    if (variants.isEmpty()) {
      throw new IllegalArgumentException("the cluster of \"" + canonical + "\" has no variant");
    }
    Variant[] sorted = variants.toArray(new Variant[0]);
    Arrays.sort(
        sorted,
        (a, b) ->
            a.count() != b.count()
                ? Long.compare(b.count(), a.count())
                : TermTable.ORDER.compare(a.term(), b.term()));
    variants = List.of(sorted);
  }

  /** How many occurrences cleaning would change: the sum of the variants' counts. */
  public long impact() {
    long impact = 0;
    for (Variant variant : variants) {
      impact = TermTable.sum(impact, variant.count());
    }
    return impact;
  }

  /** The canonical value, and then the variants. */
  public List<String> terms() {
    return Stream.concat(Stream.of(canonical), variants.stream().map(Variant::term)).toList();
  }
}
