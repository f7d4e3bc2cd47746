package io.nearmiss.benchmarks.quality;

import java.io.IOException;
import java.util.Collection;

/** What a method takes to be the same as each term. Groups may overlap. */
interface Grouping {
  /** The terms that go with one, which may include itself. */
  Collection<String> matesOf(String term) throws IOException;

  /** Whether the term goes with any other. */
  default boolean merges(String term) throws IOException {
    return matesOf(term).stream().anyMatch(mate -> !mate.equals(term));
  }
}
