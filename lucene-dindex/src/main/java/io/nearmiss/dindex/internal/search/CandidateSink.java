package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Records;

/** Receives <em>candidates</em>: the terms that a filter has not ruled out. */
interface CandidateSink {
  /** Proposes the term at an address of {@link Records}, which is at least so many edits away. */
  void add(long address, int minEdits);
}
