package io.nearmiss.closs;

/** Hears how far clustering has come, on the thread that started it. It may throw to cancel. */
@FunctionalInterface
public interface Progress {
  /** Ignores all reports. */
  Progress NONE = (stage, done, total) -> {};

  /** Within a stage, such as "finding pairs", {@code done} rises until it is {@code total}. */
  void report(String stage, long done, long total);
}
