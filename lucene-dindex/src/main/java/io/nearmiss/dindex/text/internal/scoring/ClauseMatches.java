package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.text.internal.scoring.Spellings.Tier;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.FilterMatchesIterator;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.MatchesUtils;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefIterator;

/** Tells highlighters where in a document a clause matched. */
final class ClauseMatches {
  private ClauseMatches() {}

  /** The matches of a clause in the document that its cursor has just accepted. */
  static Matches of(Clause clause, Cursor cursor, LeafReaderContext leaf) throws IOException {
    String field = clause.field();
    Terms indexed = leaf.reader().terms(field);
    if (indexed == null) {
      return MatchesUtils.MATCH_WITH_NO_TERMS;
    }
    int doc = cursor.docID();
    SortedSet<BytesRef> terms = termsIn(doc, clause, indexed);
    // Highlighters tell words apart by this query, to prefer passages that have several.
    List<IndexTerm> named = clause.edges().get(0).word().scoredAs;
    Query label =
        new TermQuery(new Term(field, named.isEmpty() ? terms.first() : named.get(0).bytes));
    BitSet positions =
        cursor instanceof PhraseCursor phrase && indexed.hasPositions() ? phrase.positions() : null;
    Matches matches =
        MatchesUtils.forField(
            field,
            () -> {
              Iterator<BytesRef> each = terms.iterator();
              BytesRefIterator all = () -> each.hasNext() ? each.next() : null;
              MatchesIterator found = MatchesUtils.disjunction(leaf, doc, label, field, all);
              return found == null || positions == null ? found : only(positions, found);
            });
    return Objects.requireNonNullElse(matches, MatchesUtils.MATCH_WITH_NO_TERMS);
  }

  private static SortedSet<BytesRef> termsIn(int doc, Clause clause, Terms indexed)
      throws IOException {
    SortedSet<BytesRef> terms = new TreeSet<>();
    SegmentField field = new SegmentField(indexed, doc + 1, -1, null, Deadline.INTERRUPTS);
    SegmentField.TermVisitor adder =
        term -> {
          if (field.borrowPostings(PostingsEnum.NONE).advance(doc) == doc) {
            terms.add(BytesRef.deepCopyOf(term.term()));
          }
        };
    for (Spellings word : clause.distinctWords()) {
      for (Tier tier : word.tiers) {
        for (IndexTerm term : tier.terms()) {
          if (field.seek(term)) {
            adder.visit(field.dictionary);
          }
        }
        for (BytesRef prefix : tier.prefixes()) {
          field.forEachCompletion(prefix, adder);
        }
      }
    }
    return terms;
  }

  private static MatchesIterator only(BitSet positions, MatchesIterator all) {
    return new FilterMatchesIterator(all) {
      @Override
      public boolean next() throws IOException {
        while (in.next()) {
          if (positions.get(in.startPosition())) {
            return true;
          }
        }
        return false;
      }
    };
  }
}
