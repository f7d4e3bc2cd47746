package io.nearmiss.benchmarks.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** Search boxes from stock Lucene: any of the words, each in its best field, by BM25. */
final class StockSearchBox {
  /** Which words become a {@link FuzzyQuery}, with edits by length as in Elasticsearch's AUTO. */
  enum Fuzzy {
    NEVER,
    ALWAYS,
    IF_UNKNOWN
  }

  private final IndexReader reader;
  private final Analyzer analyzer;
  private final Map<String, Float> fields;

  StockSearchBox(IndexReader reader, Analyzer analyzer, Map<String, Float> fields) {
    this.reader = reader;
    this.analyzer = analyzer;
    this.fields = fields;
  }

  /** A query, whose last word as you type is a {@link PrefixQuery}. */
  Query of(String text, Fuzzy fuzzy, boolean asYouType) throws IOException {
    List<String> words = terms(text);
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      boolean goesOn = asYouType && i == words.size() - 1 && !text.endsWith(" ");
      boolean exact =
          fuzzy == Fuzzy.NEVER || word.length() < 3 || (fuzzy == Fuzzy.IF_UNKNOWN && isKnown(word));
      List<Query> ways = new ArrayList<>();
      fields.forEach(
          (field, boost) ->
              ways.add(new BoostQuery(of(new Term(field, word), exact, goesOn), boost)));
      any.add(new DisjunctionMaxQuery(ways, 0), Occur.SHOULD);
    }
    return any.build();
  }

  private static Query of(Term term, boolean exact, boolean goesOn) {
    if (goesOn) {
      return new PrefixQuery(term);
    }
    return exact ? new TermQuery(term) : new FuzzyQuery(term, term.text().length() < 6 ? 1 : 2);
  }

  private boolean isKnown(String word) throws IOException {
    for (String field : fields.keySet()) {
      if (reader.docFreq(new Term(field, word)) > 0) {
        return true;
      }
    }
    return word.chars().anyMatch(Character::isDigit);
  }

  /** The terms that the searched fields make of a text. */
  List<String> terms(String text) throws IOException {
    List<String> terms = new ArrayList<>();
    try (TokenStream stream = analyzer.tokenStream(fields.keySet().iterator().next(), text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      stream.reset();
      while (stream.incrementToken()) {
        terms.add(term.toString());
      }
      stream.end();
    }
    return terms;
  }
}
