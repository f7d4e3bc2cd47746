package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.reading.Analysis.Output;
import io.nearmiss.dindex.text.internal.reading.Token.Span;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.jspecify.annotations.Nullable;

/** Makes a {@link TokenGraph} of an analyzer's output, and tells typed words from added ones. */
final class TokenGraphReader {
  private record Place(int from, int to, Span span) {}

  /** What the readers of one text's fields have in common. */
  static final class Shared {
    private final String text;
    private final Analyzer analyzer;
    private final QueryBudget budget;
    private final Codes codes;
    private final Map<Wording, Wording> wordings = new HashMap<>();

    /** The companion that was read last, which often serves several fields, and its words. */
    private @Nullable String companion;

    private Map<Span, List<String>> unstemmed = Map.of();

    Shared(String text, Analyzer analyzer, QueryBudget budget) {
      this.text = text;
      this.analyzer = analyzer;
      this.budget = budget;
      codes = new Codes(text);
    }
  }

  private static final int TOKEN_BYTES = 96;
  private static final int WORDING_BYTES = 384;

  private final Shared shared;

  /** For what is dropped once the field has been read. */
  private final QueryBudget scratch;

  private final Analyzer analyzer;
  private final SearchedField field;
  private final String text;
  private final BitSet nodes = new BitSet();
  private final BitSet typedStarts = new BitSet();

  /** A last word that the analyzer dropped, but which may be the start of another. */
  private @Nullable Span stopWord;

  private TokenGraphReader(Shared shared, SearchedField field) {
    this.shared = shared;
    this.field = field;
    scratch = new QueryBudget(shared.budget.bytes());
    analyzer = shared.analyzer;
    text = shared.text;
  }

  static TokenGraph read(Shared shared, SearchedField field, boolean asYouType) {
    return new TokenGraphReader(shared, field).read(asYouType);
  }

  private TokenGraph read(boolean asYouType) {
    readCompanion();
    List<Output> outputs = Analysis.of(analyzer, field.name(), text, scratch);
    if (asYouType) {
      restoreLastStopWord(outputs);
    }
    for (Output output : outputs) {
      nodes.set(output.from());
      if (!output.isSynonym()) {
        typedStarts.set(output.span().start());
      }
    }
    restoreReplacedWords(outputs);
    Map<Place, List<Output>> stacks = new LinkedHashMap<>();
    for (Output output : outputs) {
      Place place = new Place(output.from(), output.to(), output.span());
      stacks.computeIfAbsent(place, p -> new ArrayList<>(1)).add(output);
    }
    List<Token> tokens = new ArrayList<>();
    stacks.forEach((place, stack) -> tokens.add(token(place, stack, asYouType)));
    tokens.sort(Comparator.comparingInt(Token::from));
    return new TokenGraph(field, List.copyOf(tokens));
  }

  private void readCompanion() {
    if (field.companion() != null && !field.companion().equals(shared.companion)) {
      shared.companion = field.companion();
      shared.unstemmed = new HashMap<>();
      for (Output output : Analysis.of(analyzer, field.companion(), text, scratch)) {
        if (!output.isSynonym()) {
          shared
              .unstemmed
              .computeIfAbsent(output.span(), span -> new ArrayList<>(1))
              .add(output.term());
        }
      }
    }
  }

  /** Whoever has typed {@code the} may be on the way to {@code theater}. */
  private void restoreLastStopWord(List<Output> outputs) {
    int start = text.length();
    while (start > 0 && Character.isLetter(text.codePointBefore(start))) {
      start = text.offsetByCodePoints(start, -1);
    }
    Span span = new Span(start, text.length());
    String word = text.substring(start);
    if (word.isEmpty()
        || outputs.stream().anyMatch(output -> output.span().end() > span.start())
        || !Analysis.isStopWord(analyzer, field.name(), word)) {
      return;
    }
    // A word that is kept shows its position, after any other stop words.
    String kept = text.substring(0, start) + Analysis.nonsenseLike(word);
    for (Output output : Analysis.of(analyzer, field.name(), kept)) {
      if (output.span().start() == start) {
        String term = analyzer.normalize(field.name(), word).utf8ToString();
        outputs.add(new Output(term, output.from(), output.from() + 1, span, false, 1));
        stopWord = span;
        return;
      }
    }
  }

  /** A rule such as {@code sofa => couch} drops the typed word, whose typos are still wanted. */
  private void restoreReplacedWords(List<Output> outputs) {
    Map<Span, Place> replaced = new LinkedHashMap<>();
    for (Output output : outputs) {
      if (!typedStarts.get(output.span().start())) {
        replaced.merge(
            output.span(),
            new Place(output.from(), output.to(), output.span()),
            (a, b) -> new Place(a.from(), Math.max(a.to(), b.to()), a.span()));
      }
    }
    for (Place place : replaced.values()) {
      String word = text.substring(place.span().start(), place.span().end());
      if (word.chars().noneMatch(Character::isWhitespace)) {
        String term = analyzer.normalize(field.name(), word).utf8ToString();
        outputs.add(new Output(term, place.from(), place.to(), place.span(), false, 1));
        typedStarts.set(place.span().start());
      }
    }
  }

  private Token token(Place place, List<Output> stack, boolean asYouType) {
    Span span = place.span();
    Map<String, Float> terms = new HashMap<>();
    List<String> typed = new ArrayList<>();
    for (Output output : stack) {
      // Where a rule left nothing of several typed words, their replacement stands in for them.
      if (output.isSynonym() && typedStarts.get(span.start())) {
        terms.merge(output.term(), Math.min(output.boost(), Leeway.EQUIVALENT_WEIGHT), Math::max);
      } else {
        terms.put(output.term(), 1f);
        typed.add(output.term());
      }
    }
    if (field.companion() != null && !typed.isEmpty()) {
      typed = shared.unstemmed.getOrDefault(span, span.equals(stopWord) ? typed : List.of());
    }
    // A removed stop word leaves a node that no token starts at.
    int next = nodes.nextSetBit(place.to());
    int end = Math.min(span.end(), text.length());
    Wording wording =
        new Wording(
            text.substring(Math.min(span.start(), end), end),
            Map.copyOf(terms),
            List.copyOf(typed),
            shared.codes.has(span.start(), String.join("", typed)),
            asYouType && next < 0 && span.end() == text.length(),
            span.equals(stopWord));
    Wording earlier = shared.wordings.putIfAbsent(wording, wording);
    shared.budget.hold(
        TOKEN_BYTES + (earlier == null ? WORDING_BYTES + 6L * wording.surface().length() : 0));
    return new Token(
        place.from(),
        next < 0 ? Integer.MAX_VALUE : next,
        next < 0 ? 1 : 1 + next - place.to(),
        shared.codes.widen(span),
        span,
        earlier == null ? wording : earlier);
  }
}
