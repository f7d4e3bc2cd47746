package io.nearmiss.dindex.text.internal.reading;

/** What a typed word's alternatives have to compete with, in all the searched fields together. */
final class Rivals {
  /** The most documents that have the word as typed, in any one field. */
  long typedCount;

  /** The most documents that any of those fields has. */
  long docCount;

  /** The odds of the likeliest reading, which may be the word as typed. */
  double bestOdds;
}
