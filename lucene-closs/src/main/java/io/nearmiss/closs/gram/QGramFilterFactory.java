package io.nearmiss.closs.gram;

import io.nearmiss.closs.internal.bags.SortedGrams;
import java.util.Map;
import org.apache.lucene.analysis.TokenFilterFactory;
import org.apache.lucene.analysis.TokenStream;

/**
 * Makes a {@link QGramFilter}. Its one parameter is {@code q}, which is 2 unless given.
 *
 * <pre>{@code
 * CustomAnalyzer.builder().withTokenizer("standard").addTokenFilter("qGram", "q", "3").build();
 * }</pre>
 */
public final class QGramFilterFactory extends TokenFilterFactory {
  /** The name under which Lucene and Solr find this factory. */
  public static final String NAME = "qGram";

  private final int q;

  /** A factory with the given parameters. */
  public QGramFilterFactory(Map<String, String> args) {
    super(args);
    q = QGramBag.checkGramSize(getInt(args, "q", SortedGrams.DEFAULT_GRAM_SIZE));
    if (!args.isEmpty()) {
      throw new IllegalArgumentException("Unknown parameters: " + args + "; the only one is q");
    }
  }

  /** For the service loader alone. */
  public QGramFilterFactory() {
    throw defaultCtorException();
  }

  @Override
  public TokenStream create(TokenStream input) {
    return new QGramFilter(input, q);
  }
}
