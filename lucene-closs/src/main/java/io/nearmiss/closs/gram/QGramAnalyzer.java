package io.nearmiss.closs.gram;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.KeywordTokenizer;

/** Turns a whole value, unchanged and with its spaces, into its bag of q-grams. */
public final class QGramAnalyzer extends Analyzer {
  private final int q;

  /** An analyzer for a q from 1 to {@link QGramBag#MAX_GRAM_SIZE}. */
  public QGramAnalyzer(int q) {
    this.q = QGramBag.checkGramSize(q);
  }

  @Override
  protected TokenStreamComponents createComponents(String fieldName) {
    Tokenizer whole = new KeywordTokenizer();
    return new TokenStreamComponents(whole, new QGramFilter(whole, q));
  }
}
