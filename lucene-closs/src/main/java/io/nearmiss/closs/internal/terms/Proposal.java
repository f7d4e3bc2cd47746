package io.nearmiss.closs.internal.terms;

import java.util.function.Supplier;

/**
 * A method's proposal to put a value in the cluster of another.
 *
 * @param evidence a sentence, which is only made when someone asks
 * @param confidence how likely it is to be right, from 0 to 1
 * @lucene.internal
 */
public record Proposal(
    String variant, String target, Supplier<String> evidence, double confidence) {
  /** A proposal that needs no estimate. */
  public Proposal(String variant, String target, Supplier<String> evidence) {
    this(variant, target, evidence, 1);
  }
}
