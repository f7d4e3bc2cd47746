package io.nearmiss.sidecar.internal.values;

import io.nearmiss.sidecar.Deadline;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.Terms;

/**
 * The time-out of a reader that may be an {@code ExitableDirectoryReader}'s. That has no getter for
 * it, but throws if it has passed whenever a terms enum is made.
 *
 * @lucene.internal
 */
public final class ReaderDeadline {
  private ReaderDeadline() {}

  /** Of the reader that has these terms. */
  public static Deadline of(Terms terms) {
    return () -> {
      Deadline.INTERRUPTS.check();
      terms.iterator();
    };
  }

  /** Such a reader does not watch stored fields, so any indexed field's terms stand in. */
  public static Deadline of(LeafReader reader) {
    if (reader instanceof SegmentReader) {
      return Deadline.INTERRUPTS;
    }
    return () -> {
      Deadline.INTERRUPTS.check();
      for (FieldInfo info : reader.getFieldInfos()) {
        Terms terms = reader.terms(info.name);
        if (terms != null) {
          terms.iterator();
          return;
        }
      }
    };
  }
}
