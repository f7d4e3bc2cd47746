package io.nearmiss.closs.expand;

import io.nearmiss.closs.Clusters;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.miscellaneous.SetKeywordMarkerFilter;
import org.apache.lucene.tests.analysis.BaseTokenStreamTestCase;
import org.apache.lucene.tests.analysis.MockTokenizer;
import org.apache.lucene.util.ClasspathResourceLoader;
import org.apache.lucene.util.ResourceLoader;

/** The filter under Lucene's own checks of token streams. */
public class ExpansionFilterTest extends BaseTokenStreamTestCase {
  private static final Clusters CLUSTERS = Mail.cluster("a", "b", "c");

  public void testTheGroupSharesTheTypedTokensPlaceAndKeywordsAreLeftAlone() throws IOException {
    try (Analyzer analyzer = analyzer()) {
      assertAnalyzesTo(
          analyzer,
          "x b c",
          new String[] {"x", "b", "a", "c", "c"},
          new int[] {0, 2, 2, 2, 4},
          new int[] {1, 3, 3, 3, 5},
          new String[] {"word", "word", "SYNONYM", "SYNONYM", "word"},
          new int[] {1, 1, 0, 0, 1});
      checkRandomData(random(), analyzer, 100);
    }
  }

  public void testTheFactoryRefusesWrongParameters() {
    for (Map<String, String> args :
        List.of(
            Map.<String, String>of(),
            Map.of("clusters", "a", "reloadSeconds", "-1"),
            Map.of("clusters", "a", "expand", "true"))) {
      expectThrows(
          IllegalArgumentException.class, () -> new ExpansionFilterFactory(new HashMap<>(args)));
    }
  }

  /** An analyzer whose factory has a source of its own, as a server's would. */
  private static Analyzer analyzer() throws IOException {
    ExpansionFilterFactory factory =
        new ExpansionFilterFactory(new HashMap<>(Map.of("clusters", "published"))) {
          @Override
          protected ClusterSource open(ResourceLoader loader, String clusters) {
            return () -> CLUSTERS;
          }
        };
    factory.inform(new ClasspathResourceLoader(ExpansionFilterTest.class));
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer words = new MockTokenizer();
        TokenStream marked =
            new SetKeywordMarkerFilter(words, new CharArraySet(List.of("c"), false));
        return new TokenStreamComponents(words, factory.create(marked));
      }
    };
  }
}
