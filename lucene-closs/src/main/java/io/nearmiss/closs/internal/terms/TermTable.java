package io.nearmiss.closs.internal.terms;

import io.nearmiss.dindex.Neighbor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * Distinct terms in code point order, each with its count. As in Lucene, a term's position in that
 * order is its <em>ord</em>. Immutable.
 *
 * @lucene.internal
 */
public final class TermTable {
  /** The order of the terms, which is that of their UTF-8 bytes. */
  public static final Comparator<String> ORDER = Neighbor.CODE_POINT_ORDER;

  private static final int READ_AHEAD = 64;

  private final String[] terms;
  private final long[] counts;

  /** The start of each term, as a number that sorts as the terms do. */
  private final long[] prefixes;

  private TermTable(String[] terms, long[] counts, long[] prefixes) {
    this.terms = terms;
    this.counts = counts;
    this.prefixes = prefixes;
  }

  /** The number of distinct terms. */
  public int size() {
    return terms.length;
  }

  /** The term at an ord, from 0. */
  public String term(int ord) {
    return terms[ord];
  }

  /**
   * The same for a caller that goes through all ords in order. Terms lie scattered in memory, and
   * touching the next few together has the processor fetch them side by side.
   */
  public String termInPass(int ord) {
    if (ord % READ_AHEAD == 0) {
      for (int i = ord; i < Math.min(terms.length, ord + READ_AHEAD); i++) {
        touch(i);
      }
    }
    return terms[ord];
  }

  /** The same for a caller that goes through some ords in order. */
  public String termInPass(int[] ords, int at) {
    if (at % READ_AHEAD == 0) {
      for (int i = at; i < Math.min(ords.length, at + READ_AHEAD); i++) {
        touch(ords[i]);
      }
    }
    return terms[ords[at]];
  }

  /** Reads a term in a way that the compiler cannot drop. */
  private void touch(int ord) {
    Objects.checkIndex(0, terms[ord].length());
  }

  /** The count of the term at an ord. */
  public long count(int ord) {
    return counts[ord];
  }

  /** The count of a term, or 0 if it is absent. */
  public long count(String term) {
    int ord = ordOf(term);
    return ord < 0 ? 0 : counts[ord];
  }

  /** A term's ord, or a negative number if it is absent. */
  public int ordOf(String term) {
    long prefix = Builder.prefix(term);
    for (int low = 0, high = terms.length - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      int order = compare(prefixes[middle], terms[middle], prefix, term);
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

  /** Prefixes order most terms without a look at them, which would miss the processor's cache. */
  private static int compare(long prefix, String term, long otherPrefix, String other) {
    return prefix != otherPrefix ? Long.compare(prefix, otherPrefix) : ORDER.compare(term, other);
  }

  public LongStream counts() {
    return Arrays.stream(counts);
  }

  /** The count that so many terms come before, by falling count, but at least 1. */
  public long countAtRank(int rank) {
    return leastCountWithAtMost(rank, count -> 1);
  }

  /** The count of the term that the median occurrence belongs to. */
  public long countOfMedianRow() {
    return leastCountWithAtMost(counts().reduce(0, TermTable::sum) / 2, count -> count);
  }

  /** The least count such that the terms with higher ones weigh no more than so much. */
  private long leastCountWithAtMost(long most, LongUnaryOperator weight) {
    long[] rising = counts().filter(count -> count > 1).sorted().toArray();
    long above = 0;
    for (int i = rising.length - 1; i >= 0; i--) {
      above = sum(above, weight.applyAsLong(rising[i]));
      if (above > most) {
        return rising[i];
      }
    }
    return 1;
  }

  public List<String> terms() {
    return Collections.unmodifiableList(Arrays.asList(terms));
  }

  /** Adds counts, stopping at the largest one. */
  public static long sum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }

  /** Collects terms in any order. */
  public static final class Builder {
    private record Counted(long prefix, String term, long count) implements Comparable<Counted> {
      @Override
      public int compareTo(Counted other) {
        return compare(prefix, term, other.prefix, other.term);
      }
    }

    private static final int PREFIX_CHARS = 9;
    private static final int LAST_ASCII = 127;

    private final List<Counted> added = new ArrayList<>();
    private int distinct;

    /** Adds to a term's count. The empty term is skipped. */
    public Builder add(String term, long count) {
      if (count < 0) {
        throw new IllegalArgumentException(
            "the count of \"" + term + "\" cannot be negative: " + count);
      }
      if (!term.isEmpty()) {
        added.add(new Counted(prefix(term), term, count));
      }
      // Memory then follows the distinct terms, however many rows repeat them.
      if (added.size() > 4L * distinct + (1 << 20)) {
        sumRepeats();
      }
      return this;
    }

    /** A term's first characters in seven bits each, as far as they are ASCII. */
    private static long prefix(String term) {
      long prefix = 0;
      int next = 0;
      for (int i = 0; i < PREFIX_CHARS; i++) {
        if (next < LAST_ASCII) {
          next = i < term.length() ? Math.min(LAST_ASCII, term.charAt(i)) : 0;
        }
        prefix = prefix << 7 | next;
      }
      return prefix;
    }

    private void sumRepeats() {
      Collections.sort(added);
      distinct = 0;
      for (int i = 0; i < added.size(); i++) {
        Counted next = added.get(i);
        if (distinct > 0 && added.get(distinct - 1).compareTo(next) == 0) {
          next = new Counted(next.prefix, next.term, sum(added.get(--distinct).count, next.count));
        }
        added.set(distinct++, next);
      }
      added.subList(distinct, added.size()).clear();
    }

    /** The terms added so far. */
    public TermTable build() {
      sumRepeats();
      return new TermTable(
          added.stream().map(Counted::term).toArray(String[]::new),
          added.stream().mapToLong(Counted::count).toArray(),
          added.stream().mapToLong(Counted::prefix).toArray());
    }
  }
}
