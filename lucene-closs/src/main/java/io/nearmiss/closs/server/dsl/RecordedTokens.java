package io.nearmiss.closs.server.dsl;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/** Replays the tokens that a shard made of a text, since only shards have an index's analyzers. */
final class RecordedTokens extends Analyzer {
  record Token(String term, int start, int end, String type) {}

  final List<Token> tokens;

  RecordedTokens(Object recorded) {
    tokens =
        ((List<?>) recorded)
            .stream()
                .map(
                    t ->
                        new Token(
                            Wire.part(t, 0), Wire.part(t, 1), Wire.part(t, 2), Wire.part(t, 3)))
                .toList();
  }

  /** A text's tokens, without synonyms and others that overlap an earlier one. */
  static Object record(MappedField field, String text) throws IOException {
    List<Object> recorded = new ArrayList<>();
    try (TokenStream stream = field.analyzer().tokenStream(field.name(), text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      OffsetAttribute offsets = stream.addAttribute(OffsetAttribute.class);
      TypeAttribute type = stream.addAttribute(TypeAttribute.class);
      stream.reset();
      for (int done = 0; stream.incrementToken(); ) {
        if (offsets.startOffset() >= done && !"SYNONYM".equals(type.type())) {
          done = offsets.endOffset();
          recorded.add(List.of(term.toString(), offsets.startOffset(), done, type.type()));
        }
      }
      stream.end();
    }
    return recorded;
  }

  @Override
  protected TokenStreamComponents createComponents(String field) {
    return new TokenStreamComponents(text -> {}, new Replay(tokens));
  }

  private static final class Replay extends TokenStream {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
    private final TypeAttribute type = addAttribute(TypeAttribute.class);
    private final List<Token> tokens;
    private int next;

    Replay(List<Token> tokens) {
      this.tokens = tokens;
    }

    @Override
    public void reset() {
      next = 0;
    }

    @Override
    public boolean incrementToken() {
      if (next == tokens.size()) {
        return false;
      }
      Token token = tokens.get(next++);
      clearAttributes();
      term.append(token.term());
      offsets.setOffset(token.start(), token.end());
      type.setType(token.type());
      return true;
    }
  }
}
