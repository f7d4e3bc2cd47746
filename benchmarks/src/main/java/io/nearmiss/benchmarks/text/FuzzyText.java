package io.nearmiss.benchmarks.text;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.queries.spans.SpanMultiTermQueryWrapper;
import org.apache.lucene.queries.spans.SpanNearQuery;
import org.apache.lucene.queries.spans.SpanTermQuery;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.apache.lucene.util.automaton.Operations;

/**
 * Text queries from stock Lucene, with the same typos by length as ours. They do less: at most 50
 * terms a word, no split or joined words, and no score for an unfinished word.
 */
final class FuzzyText {
  private FuzzyText() {}

  static Query words(String text, Occur occur) {
    BooleanQuery.Builder all = new BooleanQuery.Builder();
    for (String word : text.split(" ", -1)) {
      all.add(edits(word) == 0 ? new TermQuery(new Term(FIELD, word)) : fuzzy(word), occur);
    }
    return all.build();
  }

  static Query phrase(String text) {
    SpanNearQuery.Builder row = SpanNearQuery.newOrderedNearQuery(FIELD);
    for (String word : text.split(" ", -1)) {
      row.addClause(
          edits(word) == 0
              ? new SpanTermQuery(new Term(FIELD, word))
              : new SpanMultiTermQueryWrapper<>(fuzzy(word)));
    }
    return row.build();
  }

  /** FuzzyQuery has no unfinished words, so the last one is its automaton followed by anything. */
  static Query asYouType(String text) {
    int space = text.lastIndexOf(' ');
    Term last = new Term(FIELD, text.substring(space + 1));
    return new BooleanQuery.Builder()
        .add(words(text.substring(0, space), Occur.MUST), Occur.MUST)
        .add(edits(last.text()) == 0 ? new PrefixQuery(last) : fuzzyPrefix(last), Occur.MUST)
        .build();
  }

  private static Query fuzzyPrefix(Term term) {
    Automaton near = new LevenshteinAutomata(term.text(), true).toAutomaton(edits(term.text()));
    Automaton completed = Operations.concatenate(List.of(near, Automata.makeAnyString()));
    return new AutomatonQuery(term, Operations.determinize(completed, Integer.MAX_VALUE / 100));
  }

  private static FuzzyQuery fuzzy(String word) {
    return new FuzzyQuery(new Term(FIELD, word), edits(word));
  }

  private static int edits(String word) {
    return word.length() < 4 ? 0 : word.length() < 7 ? 1 : 2;
  }
}
