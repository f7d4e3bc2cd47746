package io.nearmiss.closs;

import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.Map;

/**
 * Distinct terms in code point order, each with how often it occurs: what clustering works on. It
 * does not depend on the order or the pieces in which the terms came. Immutable.
 */
public final class Vocabulary {
  final TermTable table;

  Vocabulary(TermTable table) {
    this.table = table;
  }

  /** The live terms of an index's field, with the searcher's counts or weights. */
  public static Vocabulary of(TermSearcher field) throws IOException {
    Builder builder = builder();
    field.forEachTerm(builder::add);
    return builder.build();
  }

  /** The keys of a map, counted by its values. */
  public static Vocabulary of(Map<String, Long> counts) {
    Builder builder = builder();
    counts.forEach(builder::add);
    return builder.build();
  }

  /** Starts a vocabulary from any other source. */
  public static Builder builder() {
    return new Builder();
  }

  /** The number of distinct terms. */
  public int size() {
    return table.size();
  }

  /** The term at a position, from 0. */
  public String term(int index) {
    return table.term(index);
  }

  /** The count of the term at a position. */
  public long count(int index) {
    return table.count(index);
  }

  /** The count of a term, or 0 if it is absent. */
  public long count(String term) {
    return table.count(term);
  }

  /** Whether a term occurs, if only with a count of 0. */
  public boolean contains(String term) {
    return table.ordOf(term) >= 0;
  }

  /** Collects terms in any order. */
  public static final class Builder {
    private final TermTable.Builder terms = new TermTable.Builder();

    private Builder() {}

    /** Adds to a term's count. The empty term is skipped. */
    public Builder add(String term, long count) {
      terms.add(term, count);
      return this;
    }

    /** The terms added so far. */
    public Vocabulary build() {
      return new Vocabulary(terms.build());
    }
  }
}
