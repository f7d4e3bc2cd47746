package io.nearmiss.benchmarks.race;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** An on-heap search method: it proposes candidates, and a bit-parallel kernel checks them. */
abstract class Rival {
  record Hit(String term, int distance) {}

  final PackedTerms terms;
  final int radius;
  private final int[] seenIn;
  private int round;
  private long[] masks = new long[0];
  private long[] up = new long[0];
  private long[] down = new long[0];
  private int blocks;
  private int queryLength;
  List<Hit> hits = new ArrayList<>();

  Rival(PackedTerms terms, int radius) {
    this.terms = terms;
    this.radius = radius;
    seenIn = new int[terms.text.length];
  }

  abstract void propose(char[] query);

  final List<Hit> search(String text) {
    char[] query = terms.encode(text);
    round++;
    hits = new ArrayList<>();
    queryLength = query.length;
    blocks = Math.max(1, (query.length + 63) >>> 6);
    if (up.length < blocks) {
      masks = new long[terms.alphabet * blocks];
      up = new long[blocks];
      down = new long[blocks];
    }
    for (int i = 0; i < query.length; i++) {
      masks[query[i] * blocks + (i >>> 6)] |= 1L << i;
    }
    propose(query);
    for (int i = 0; i < query.length; i++) {
      masks[query[i] * blocks + (i >>> 6)] = 0;
    }
    hits.sort(Comparator.comparingInt(Hit::distance));
    return hits;
  }

  final void checkOnce(int id) {
    if (seenIn[id] == round) {
      return;
    }
    seenIn[id] = round;
    check(id);
  }

  final void check(int id) {
    int distance = distance(id, radius);
    if (distance <= radius) {
      hits.add(new Hit(terms.text[id], distance));
    }
  }

  /**
   * The Levenshtein distance to the query, or some value above the limit. Myers' recurrence, kept
   * to the blocks inside the band and scored on the diagonal that ends in the answer, which never
   * falls.
   */
  final int distance(int id, int limit) {
    int from = terms.start[id];
    int n = terms.length(id);
    int shift = queryLength - n;
    int score = Math.abs(shift);
    if (score > limit || queryLength == 0) {
      return score;
    }
    char[] symbols = terms.symbols;
    if (blocks == 1) {
      long vp = -1;
      long vn = 0;
      for (int j = 0; j < n; j++) {
        long eq = masks[symbols[from + j]];
        long d0 = (((eq & vp) + vp) ^ vp) | eq | vn;
        score += j + shift >= 0 ? (int) (~d0 >>> (j + shift)) & 1 : 0;
        if (score > limit) {
          return score;
        }
        long hp = ((vn | ~(d0 | vp)) << 1) | 1;
        vp = ((d0 & vp) << 1) | ~(d0 | hp);
        vn = hp & d0;
      }
      return score;
    }
    int open = 0;
    for (int j = 0; j < n; j++) {
      int last = Math.min(blocks - 1, (j + limit) >>> 6);
      for (; open <= last; open++) {
        up[open] = -1;
        down[open] = 0;
      }
      int row = j + shift;
      int base = symbols[from + j] * blocks;
      long carryUp = 1;
      long carryDown = 0;
      for (int b = Math.max(0, j - limit) >>> 6; b <= last; b++) {
        long vp = up[b];
        long eq = masks[base + b] | carryDown;
        long d0 = (((eq & vp) + vp) ^ vp) | eq | down[b];
        score += (row >> 6) == b ? (int) (~d0 >>> row) & 1 : 0;
        if (score > limit) {
          return score;
        }
        long hp = down[b] | ~(d0 | vp);
        long hn = d0 & vp;
        long shiftedUp = (hp << 1) | carryUp;
        up[b] = (hn << 1) | carryDown | ~(d0 | shiftedUp);
        down[b] = shiftedUp & d0;
        carryUp = hp >>> 63;
        carryDown = hn >>> 63;
      }
    }
    return score;
  }
}
