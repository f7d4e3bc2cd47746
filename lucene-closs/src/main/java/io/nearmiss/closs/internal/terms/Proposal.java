package io.nearmiss.closs.internal.terms;

import java.util.function.Supplier;

/**
 * A method's proposal to put a value in the cluster of another.
 *
 * @param evidence a sentence, which is only made when someone asks
 * @lucene.internal
 */
public record Proposal(String variant, String target, Supplier<String> evidence) {}
