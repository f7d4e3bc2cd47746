package io.nearmiss.benchmarks;

import io.gitlab.rxp90.jsymspell.SymSpell;
import io.gitlab.rxp90.jsymspell.SymSpellBuilder;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;

/** Builds the rival jsymspell. */
public final class SymSpells {
  private SymSpells() {}

  /** On one thread: built on several, its table can hold nulls, on which look-ups throw. */
  public static SymSpell build(SymSpellBuilder builder) {
    ForkJoinPool oneThread = new ForkJoinPool(1);
    try {
      return CompletableFuture.<SymSpell>supplyAsync(builder::createSymSpell, oneThread).join();
    } finally {
      oneThread.shutdown();
    }
  }
}
