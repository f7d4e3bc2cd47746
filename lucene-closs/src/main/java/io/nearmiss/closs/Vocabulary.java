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
import java.util.Objects;
import java.util.stream.LongStream;

/**
 * Distinct terms in code point order, each with how often it occurs: what clustering works on. It
 * does not depend on the order or the pieces in which the terms came. Immutable.
 */
public final class Vocabulary {
  static final Comparator<String> ORDER = Neighbor.CODE_POINT_ORDER;

  private static final int READ_AHEAD = 64;

  private final String[] terms;
  private final long[] counts;
  private final long[] heads;

  private Vocabulary(String[] terms, long[] counts, long[] heads) {
    this.terms = terms;
    this.counts = counts;
    this.heads = heads;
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

  /**
   * The same for a caller that goes through all places in order. Terms lie scattered in memory, and
   * touching the next few together has the processor fetch them side by side.
   */
  String termInPass(int index) {
    if (index % READ_AHEAD == 0) {
      for (int i = index; i < Math.min(terms.length, index + READ_AHEAD); i++) {
        touch(i);
      }
    }
    return terms[index];
  }

  /** The same for a caller that goes through some places in order. */
  String termInPass(int[] places, int at) {
    if (at % READ_AHEAD == 0) {
      for (int i = at; i < Math.min(places.length, at + READ_AHEAD); i++) {
        touch(places[i]);
      }
    }
    return terms[places[at]];
  }

  /** Reads a term in a way that the compiler cannot drop. */
  private void touch(int index) {
    Objects.checkIndex(0, terms[index].length());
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
    long head = Builder.head(term);
    for (int low = 0, high = terms.length - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      int order = compare(heads[middle], terms[middle], head, term);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1;
  }

  /** Heads order most terms without a look at them, which would miss the processor's cache. */
  private static int compare(long head, String term, long otherHead, String other) {
    return head != otherHead ? Long.compare(head, otherHead) : ORDER.compare(term, other);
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
    private record Counted(long head, String term, long count) implements Comparable<Counted> {
      @Override
      public int compareTo(Counted other) {
        return compare(head, term, other.head, other.term);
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
          added.stream().mapToLong(Counted::count).toArray(),
          added.stream().mapToLong(Counted::head).toArray());
    }
  }
}
