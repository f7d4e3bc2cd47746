package io.nearmiss.closs;

/**
 * A likely merge that is not applied unasked. Each side is a cluster's canonical value or a value
 * that is alone, and its count is that of its whole cluster.
 *
 * @param kind one of {@link Kind#SUGGESTED}
 * @param variant the value that would become a variant
 * @param count how many occurrences would change
 * @param canonical the value that it would join
 * @param canonicalCount how often that occurs
 * @param distance Levenshtein's distance between the two
 * @param why the evidence, as a sentence
 * @param confidence an estimate of the probability that the two mean the same, from 0 to 1
 */
public record Suggestion(
    Kind kind,
    String variant,
    long count,
    String canonical,
    long canonicalCount,
    int distance,
    String why,
    double confidence) {}
