package io.nearmiss.closs;

/**
 * A member of a cluster other than its canonical value.
 *
 * @param term the value as it occurs
 * @param count how often it occurs
 * @param distance its edits from the canonical value, by Levenshtein's distance
 * @param kind why it is in the cluster
 */
public record Variant(String term, long count, int distance, Kind kind) {}
