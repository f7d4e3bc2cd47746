package io.nearmiss.benchmarks.race;

/** Checks every term of a fitting length. */
final class Scan extends Rival {
  Scan(PackedTerms terms, int radius) {
    super(terms, radius);
  }

  @Override
  void propose(char[] query) {
    int end = terms.firstOfLength(query.length + radius + 1);
    for (int id = terms.firstOfLength(query.length - radius); id < end; id++) {
      check(id);
    }
  }
}
