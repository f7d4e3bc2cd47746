package io.nearmiss.cli.sources;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Splits running text into lower-case words, as Lucene's standard analyzer does. */
final class Words {
  private static final ThreadLocal<Words> PER_THREAD = ThreadLocal.withInitial(Words::new);

  private final StandardTokenizer tokenizer = new StandardTokenizer();
  private final TokenStream stream = new LowerCaseFilter(tokenizer);
  private final CharTermAttribute word = stream.addAttribute(CharTermAttribute.class);

  private Words() {
    // The tokenizer would cut a long word into pieces, where it should be refused or kept whole.
    tokenizer.setMaxTokenLength(StandardTokenizer.MAX_TOKEN_LENGTH_LIMIT);
  }

  static List<String> of(String text) {
    try {
      return PER_THREAD.get().split(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<String> split(String text) throws IOException {
    List<String> words = new ArrayList<>();
    tokenizer.setReader(new StringReader(text));
    try (stream) {
      stream.reset();
      while (stream.incrementToken()) {
        words.add(word.toString());
      }
      stream.end();
    }
    return words;
  }
}
