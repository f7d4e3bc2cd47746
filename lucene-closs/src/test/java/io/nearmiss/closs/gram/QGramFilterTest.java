package io.nearmiss.closs.gram;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.tests.analysis.BaseTokenStreamTestCase;

public class QGramFilterTest extends BaseTokenStreamTestCase {
  private static String[] grams(String spaced) {
    return Arrays.stream(spaced.split(" "))
        .map(gram -> gram.replace('<', QGramFilter.START).replace('>', QGramFilter.END))
        .toArray(String[]::new);
  }

  private static Analyzer words(String... parameters) throws IOException {
    return CustomAnalyzer.builder()
        .withTokenizer("whitespace")
        .addTokenFilter("qGram", parameters)
        .build();
  }

  public void testGramsArePaddedAndRepeatsKept() throws IOException {
    try (Analyzer bigrams = new QGramAnalyzer(2);
        Analyzer trigrams = new QGramAnalyzer(3)) {
      assertAnalyzesTo(bigrams, "annie", grams("<a an nn ni ie e>"));
      assertAnalyzesTo(bigrams, "anana", grams("<a an na an na a>"));
      assertAnalyzesTo(trigrams, "#", grams("<<# <#> #>>"));
    }
  }

  public void testGramsAreOfCodePoints() throws IOException {
    try (Analyzer analyzer = new QGramAnalyzer(2)) {
      assertAnalyzesTo(analyzer, "a😀", grams("<a a😀 😀>"));
    }
  }

  public void testGramsKeepTheirTokensPositionAndOffsets() throws IOException {
    try (Analyzer analyzer = words()) {
      assertAnalyzesTo(
          analyzer,
          "ox a",
          grams("<o ox x> <a a>"),
          new int[] {0, 0, 0, 3, 3},
          new int[] {2, 2, 2, 4, 4},
          new int[] {1, 0, 0, 1, 0});
    }
  }

  public void testWrongParametersAreRefused() {
    expectThrows(IllegalArgumentException.class, () -> words("q", "0"));
    expectThrows(IllegalArgumentException.class, () -> words("q", "33"));
    expectThrows(IllegalArgumentException.class, () -> words("size", "2"));
  }

  public void testRandomTextKeepsTheContractOfTokenStreams() throws IOException {
    for (int q = 1; q <= 4; q++) {
      try (Analyzer whole = new QGramAnalyzer(q);
          Analyzer words = words("q", Integer.toString(q))) {
        checkRandomData(random(), whole, 30);
        checkRandomData(random(), words, 30);
      }
    }
  }
}
