package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.suggest.Lexicon.Pair;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Collects questions for {@link Lexicon#together}, asks them in one batch and keeps the answers.
 */
final class SharedDocuments {
  private final Lexicon lexicon;
  private final Set<Pair> wanted = new LinkedHashSet<>();
  private final Map<Pair, Long> counts = new HashMap<>();

  SharedDocuments(Lexicon lexicon) {
    this.lexicon = lexicon;
  }

  void want(Pair pair) {
    if (!counts.containsKey(pair)) {
      wanted.add(pair);
    }
  }

  /** Wants the documents of one term, which is far cheaper than its exact count. */
  void want(String term) {
    want(new Pair(term, term));
  }

  void fetch() throws IOException {
    if (!wanted.isEmpty()) {
      List<Pair> pairs = List.copyOf(wanted);
      long[] answers = lexicon.together(pairs);
      for (int i = 0; i < answers.length; i++) {
        counts.put(pairs.get(i), answers[i]);
      }
      wanted.clear();
    }
  }

  /** Cut off at the point where a lexicon may stop, so that shards and segments do not show. */
  long of(Pair pair) {
    return Math.min(Lexicon.ENOUGH_TOGETHER, exactly(pair));
  }

  long of(String term) {
    return of(new Pair(term, term));
  }

  long exactly(Pair pair) {
    return Objects.requireNonNull(counts.get(pair));
  }
}
