package io.nearmiss.dindex.text;

import java.io.IOException;
import java.io.StringReader;
import java.text.ParseException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;

/** Analyzers for queries. */
public final class Analyzers {
  private Analyzers() {}

  /** Lower-case words and their synonyms, by rules in Solr's format. */
  public static Analyzer withSynonyms(String rules) throws IOException, ParseException {
    SolrSynonymParser parser = new SolrSynonymParser(true, true, Corpus.STANDARD);
    parser.parse(new StringReader(rules));
    SynonymMap synonyms = parser.build();
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer words = new StandardTokenizer();
        return new TokenStreamComponents(
            words, new SynonymGraphFilter(new LowerCaseFilter(words), synonyms, false));
      }
    };
  }
}
