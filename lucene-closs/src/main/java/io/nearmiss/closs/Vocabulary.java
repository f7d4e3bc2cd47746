package io.nearmiss.closs;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Distinct terms in code point order, each with how often it occurs: what clustering works on. It
 * does not depend on the order or the pieces in which the terms came. Immutable.
 */
public final class Vocabulary {
  static final Comparator<String> ORDER = Neighbor.CODE_POINT_ORDER;

  private final String[] terms;
  private final long[] counts;

  private Vocabulary(String[] terms, long[] counts) {
    this.terms = terms;
    this.counts = counts;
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
    return terms.length;
  }

  /** The term at a place, from 0. */
  public String term(int index) {
    return terms[index];
  }

  /** The count of the term at a place. */
  public long count(int index) {
    return counts[index];
  }

  /** The count of a term, or 0 if it is absent. */
  public long count(String term) {
    int index = indexOf(term);
    return index < 0 ? 0 : counts[index];
  }

  /** A term's place, or a negative number if it is absent. */
  int indexOf(String term) {
    return Arrays.binarySearch(terms, term, ORDER);
  }

  LongStream counts() {
    return Arrays.stream(counts);
  }

  List<String> terms() {
    return Collections.unmodifiableList(Arrays.asList(terms));
  }

  /** Adds counts, stopping at the largest one. */
  static long sum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }

  /** Collects terms in any order. */
  public static final class Builder {
    /**
     * The head orders most terms without a look at them, which would miss the processor's cache.
     */
    private record Counted(long head, String term, long count) implements Comparable<Counted> {
      @Override
      public int compareTo(Counted other) {
        return head != other.head
            ? Long.compare(head, other.head)
            : ORDER.compare(term, other.term);
      }
    }

    private static final int HEAD_CHARS = 9;
    private static final int LAST_ASCII = 127;

    private final List<Counted> added = new ArrayList<>();
    private int distinct;

    private Builder() {}

    /** Adds to a term's count. The empty term is skipped. */
    public Builder add(String term, long count) {
      if (count < 0) {
        throw new IllegalArgumentException(
            "the count of \"" + term + "\" cannot be negative: " + count);
      }
      if (!term.isEmpty()) {
        added.add(new Counted(head(term), term, count));
      }
      // Memory then follows the distinct terms, however many rows repeat them.
      if (added.size() > 4L * distinct + (1 << 20)) {
        sumRepeats();
      }
      return this;
    }

    /** A term's first characters in seven bits each, as far as they are ASCII. */
    private static long head(String term) {
      long head = 0;
      int next = 0;
      for (int i = 0; i < HEAD_CHARS; i++) {
        if (next < LAST_ASCII) {
          next = i < term.length() ? Math.min(LAST_ASCII, term.charAt(i)) : 0;
        }
        head = head << 7 | next;
      }
      return head;
    }

    private void sumRepeats() {
      Collections.sort(added);
      distinct = 0;
      for (int i = 0; i < added.size(); i++) {
        Counted next = added.get(i);
        if (distinct > 0 && added.get(distinct - 1).compareTo(next) == 0) {
          next = new Counted(next.head, next.term, sum(added.get(--distinct).count, next.count));
        }
        added.set(distinct++, next);
      }
      added.subList(distinct, added.size()).clear();
    }

    /** The terms added so far. */
    public Vocabulary build() {
      sumRepeats();
      return new Vocabulary(
          added.stream().map(Counted::term).toArray(String[]::new),
          added.stream().mapToLong(Counted::count).toArray());
    }
  }
}
