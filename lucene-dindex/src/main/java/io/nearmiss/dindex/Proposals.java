package io.nearmiss.dindex;

/** Receives the terms that a way to candidates has not ruled out. */
interface Proposals {
  /** Proposes the term at an address of {@link Records}, which is at least so many edits away. */
  void add(long address, int leastEdits);
}
