package io.nearmiss.benchmarks.race;

import java.util.function.LongConsumer;

/** Symmetric delete: strings within r edits share a prefix with at most r symbols deleted. */
final class SymSpell extends KeyedRival {
  private final int prefix;

  SymSpell(PackedTerms terms, int radius, int prefix) {
    super(terms, radius);
    this.prefix = prefix;
    build();
  }

  @Override
  void keysOf(int id, LongConsumer sink) {
    int from = terms.start[id];
    deletes(terms.symbols, from, from + Math.min(prefix, terms.length(id)), radius, 1, sink);
  }

  @Override
  void propose(char[] query) {
    int first = terms.firstOfLength(query.length - radius);
    int end = terms.firstOfLength(query.length + radius + 1);
    deletes(query, 0, Math.min(prefix, query.length), radius, 1, key -> probe(key, first, end));
  }

  private static void deletes(char[] s, int from, int to, int left, long hash, LongConsumer sink) {
    for (int i = from; i < to; i++) {
      boolean repeatsLast = i > from && s[i] == s[i - 1];
      if (left > 0 && !repeatsLast) {
        deletes(s, i + 1, to, left - 1, hash, sink);
      }
      hash = hash * 0x100000001B3L + s[i];
    }
    sink.accept(hash);
  }
}
