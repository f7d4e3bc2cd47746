package io.nearmiss.dindex.text;

import static java.util.stream.Collectors.joining;

import io.nearmiss.sidecar.internal.LuceneBridge;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Accountable;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.RamUsageEstimator;

/** The documents whose terms cover a text's slots. It lists its terms and is bound to no reader. */
final class CoverQuery extends Query implements Accountable {
  /** The cost of missing a slot that no document may miss: more than any number of typos. */
  static final int REQUIRED = 1 << 30;

  /** Unlike Lucene's own it gives a scorer, without which a searcher reports no time-out. */
  static final CoverQuery NOTHING = new CoverQuery(List.of(), new int[] {REQUIRED});

  /** A generous size for a clause, an edge or a tier, with its lists. */
  private static final int PART_BYTES = 128;

  private static final long TERM_BYTES =
      RamUsageEstimator.shallowSizeOfInstance(BytesRef.class)
          + RamUsageEstimator.NUM_BYTES_OBJECT_REF;

  /** In the order of their ends. */
  final List<Clause> clauses;

  /** The typos that a document is charged for each slot that it does not cover. */
  final int[] missingCosts;

  CoverQuery(List<Clause> clauses, int[] missingCosts) {
    this.clauses = clauses.stream().sorted(Comparator.comparingInt(Clause::toSlot)).toList();
    this.missingCosts = missingCosts;
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    return LuceneBridge.adapt(new CoverWeight(this, searcher, scoreMode, boost));
  }

  /** Whether a clause is a single word for a slot that no document may miss. */
  boolean isRequiredWord(Clause clause) {
    return !clause.isPhrase()
        && clause.toSlot() == clause.fromSlot() + 1
        && missingCosts[clause.fromSlot()] == REQUIRED;
  }

  /** Lets the query cache charge for the terms, of which there may be many. */
  @Override
  public long ramBytesUsed() {
    long bytes = RamUsageEstimator.sizeOf(missingCosts) + (long) PART_BYTES * clauses.size();
    for (Clause clause : clauses) {
      for (Clause.Edge edge : clause.edges()) {
        bytes += PART_BYTES * (1L + edge.word().tiers().size());
        for (Word.Tier tier : edge.word().tiers()) {
          for (BytesRef term : tier.terms()) {
            bytes += TERM_BYTES + RamUsageEstimator.sizeOf(term.bytes);
          }
        }
      }
    }
    return bytes;
  }

  /** Reports one leaf and no terms: highlighters then ask the weight for the exact matches. */
  @Override
  public void visit(QueryVisitor visitor) {
    if (clauses.stream().anyMatch(clause -> visitor.acceptField(clause.field().name()))) {
      visitor.visitLeaf(this);
    }
  }

  @Override
  public String toString(String defaultField) {
    return clauses.stream().map(Clause::toString).collect(joining(" ", "cover(", ")"));
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof CoverQuery other
        && clauses.equals(other.clauses)
        && Arrays.equals(missingCosts, other.missingCosts);
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), clauses, Arrays.hashCode(missingCosts));
  }
}
