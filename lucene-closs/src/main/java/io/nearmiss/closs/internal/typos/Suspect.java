package io.nearmiss.closs.internal.typos;

import io.nearmiss.dindex.Neighbor;
import org.jspecify.annotations.Nullable;

/**
 * A whole value beside the centre that it is most likely to be a typo of.
 *
 * @param bits the evidence, which orders suspects. {@link ChanceRates} says what it is worth.
 * @param forms the forms of the edits, in words
 * @param objection why it is no typo whatever the evidence, or null
 * @lucene.internal
 */
public record Suspect(
    String value,
    long count,
    Neighbor centre,
    double bits,
    String forms,
    @Nullable String objection) {}
