package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionLengthAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.apache.lucene.search.BoostAttribute;

/** Runs an analyzer. */
final class Analysis {
  /** One token as the analyzer gave it, from one position to another. */
  record Output(String term, int from, int to, Token.Span span, boolean isSynonym, float boost) {}

  /** The type that Lucene's synonym filters give what they add. */
  private static final String SYNONYM = "SYNONYM";

  /** An output, and its share of the maps by which outputs become tokens. */
  private static final int OUTPUT_BYTES = 256;

  private Analysis() {}

  static List<Output> of(Analyzer analyzer, String field, String text) {
    return of(analyzer, field, text, new QueryBudget(0));
  }

  /** The same, charging a budget for the outputs: an analyzer may make many of each character. */
  static List<Output> of(Analyzer analyzer, String field, String text, QueryBudget budget) {
    List<Output> outputs = new ArrayList<>();
    try (TokenStream stream = analyzer.tokenStream(field, text)) {
      TermToBytesRefAttribute term = stream.getAttribute(TermToBytesRefAttribute.class);
      PositionIncrementAttribute increment = stream.addAttribute(PositionIncrementAttribute.class);
      PositionLengthAttribute length = stream.addAttribute(PositionLengthAttribute.class);
      OffsetAttribute offsets = stream.addAttribute(OffsetAttribute.class);
      TypeAttribute type = stream.addAttribute(TypeAttribute.class);
      BoostAttribute boost = stream.addAttribute(BoostAttribute.class);
      stream.reset();
      for (int position = 0; stream.incrementToken(); ) {
        if (!Utf8.isValid(term.getBytesRef())) {
          throw new IllegalArgumentException(
              "field \"" + field + "\" cannot be searched with typos: its terms are not text");
        }
        budget.hold(OUTPUT_BYTES + 2L * term.getBytesRef().length);
        position += increment.getPositionIncrement();
        outputs.add(
            new Output(
                term.getBytesRef().utf8ToString(),
                position,
                position + length.getPositionLength(),
                new Token.Span(offsets.startOffset(), offsets.endOffset()),
                SYNONYM.equals(type.type()),
                boost.getBoost()));
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot analyse the text for field \"" + field + "\"", e);
    }
    return outputs;
  }

  /**
   * Whether a field drops this word in particular. One that keeps only the words of a list drops
   * nonsense too, and that says nothing of how much a word matters.
   */
  static boolean isStopWord(Analyzer analyzer, String field, String word) {
    return of(analyzer, field, word).isEmpty()
        && !of(analyzer, field, nonsenseLike(word)).isEmpty();
  }

  /** A word that is on no list. Scripts without case may be cut between any two letters. */
  static String nonsenseLike(String word) {
    boolean hasCase =
        word.codePoints().anyMatch(c -> Character.isLowerCase(c) || Character.isUpperCase(c));
    return hasCase ? word.repeat(3) : "zqxjk";
  }

  /** The terms that a single word becomes, without its synonyms unless they replace it. */
  static List<String> stems(Analyzer analyzer, String field, String word) {
    List<Output> all = of(analyzer, field, word);
    if (all.size() == 1) {
      return List.of(all.get(0).term());
    }
    List<Output> own = all.stream().filter(output -> !output.isSynonym()).toList();
    int last = all.stream().mapToInt(Output::to).max().orElse(0);
    return (own.isEmpty() ? all : own)
        .stream()
            .filter(output -> output.from() == all.get(0).from() && output.to() == last)
            .map(Output::term)
            .toList();
  }
}
