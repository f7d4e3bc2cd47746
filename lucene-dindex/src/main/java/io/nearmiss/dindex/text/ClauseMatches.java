package io.nearmiss.dindex.text;

import java.io.IOException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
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
    String field = clause.field().name();
    Terms indexed = leaf.reader().terms(field);
    if (indexed == null) {
      return MatchesUtils.MATCH_WITH_NO_TERMS;
    }
    SortedSet<BytesRef> terms = new TreeSet<>();
    TermsEnum dictionary = indexed.iterator();
    for (Clause.Edge edge : clause.edges()) {
      for (Word.Tier tier : edge.word().tiers()) {
        tier.forEachIn(dictionary, term -> terms.add(BytesRef.deepCopyOf(term.term())));
      }
    }
    int doc = cursor.docID();
    // Highlighters tell words apart by this query, to prefer passages that have several.
    Query label = new TermQuery(new Term(field, terms.first()));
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
