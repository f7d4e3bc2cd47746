package io.nearmiss.benchmarks.race;

import java.util.function.LongConsumer;

/** Pass-Join: r edits leave one of r + 1 pieces whole. Probes only the multi-match-aware shifts. */
final class PassJoin extends KeyedRival {
  private static final long BASE = 0x100000001B3L;
  private final long[] power;

  PassJoin(PackedTerms terms, int radius) {
    super(terms, radius);
    power = new long[terms.maxLength + 1];
    power[0] = 1;
    for (int i = 1; i < power.length; i++) {
      power[i] = power[i - 1] * BASE;
    }
    build();
  }

  @Override
  void keysOf(int id, LongConsumer sink) {
    int length = terms.length(id);
    for (int piece = 0; piece <= radius && length > radius; piece++) {
      long hash = 0;
      for (int i = edge(length, piece); i < edge(length, piece + 1); i++) {
        hash = hash * BASE + terms.symbols[terms.start[id] + i];
      }
      sink.accept(key(hash, length, piece));
    }
  }

  @Override
  void propose(char[] query) {
    long[] prefix = new long[query.length + 1];
    for (int i = 0; i < query.length; i++) {
      prefix[i + 1] = prefix[i] * BASE + query[i];
    }
    int longest = Math.min(terms.maxLength, query.length + radius);
    for (int length = Math.max(0, query.length - radius); length <= longest; length++) {
      int first = terms.firstOfLength(length);
      int end = terms.firstOfLength(length + 1);
      if (length <= radius) {
        for (int id = first; id < end; id++) {
          check(id);
        }
        continue;
      }
      int gap = query.length - length;
      for (int piece = 0; piece <= radius; piece++) {
        int at = edge(length, piece);
        int size = edge(length, piece + 1) - at;
        int after = radius - piece;
        int from = Math.max(0, at + Math.max(-piece, gap - after));
        int to = Math.min(query.length - size, at + Math.min(piece, gap + after));
        for (int i = from; i <= to; i++) {
          probe(key(prefix[i + size] - prefix[i] * power[size], length, piece), first, end);
        }
      }
    }
  }

  private int edge(int length, int piece) {
    return length * piece / (radius + 1);
  }

  private static long key(long hash, int length, int piece) {
    return (hash * BASE + length) * BASE + piece;
  }
}
