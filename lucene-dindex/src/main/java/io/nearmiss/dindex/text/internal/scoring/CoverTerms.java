package io.nearmiss.dindex.text.internal.scoring;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** Lists the terms of a {@link CoverQuery}, for a highlighter that cannot ask its weight. */
public final class CoverTerms {
  private CoverTerms() {}

  /** Every listed term, and up to a number of a reader's completions of an unfinished word. */
  public static Set<Term> of(CoverQuery query, IndexReader reader, int mostCompletions)
      throws IOException {
    Set<Term> terms = new HashSet<>();
    Set<Term> completions = new HashSet<>();
    for (Clause clause : query.layout.clauses) {
      for (Spellings word : clause.distinctWords()) {
        for (Spellings.Tier tier : word.tiers) {
          tier.terms().forEach(term -> terms.add(new Term(clause.field(), term.bytes)));
          for (BytesRef prefix : tier.prefixes()) {
            complete(new Term(clause.field(), prefix), reader, mostCompletions, completions);
          }
        }
      }
    }
    terms.addAll(completions);
    return terms;
  }

  private static void complete(Term prefix, IndexReader reader, int most, Set<Term> found)
      throws IOException {
    Terms all = MultiTerms.getTerms(reader, prefix.field());
    TermsEnum each = all == null ? TermsEnum.EMPTY : all.iterator();
    BytesRef term = each.seekCeil(prefix.bytes()) == TermsEnum.SeekStatus.END ? null : each.term();
    while (term != null && found.size() < most && StringHelper.startsWith(term, prefix.bytes())) {
      found.add(new Term(prefix.field(), term));
      term = each.next();
    }
  }
}
