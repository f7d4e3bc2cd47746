package io.nearmiss.cli.output;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** One line on a terminal that says what a long job is doing. A short job shows none. */
public final class ProgressLine implements AutoCloseable {
  private static final long FIRST_MILLIS = 500;
  private static final long EVERY_MILLIS = 200;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter terminal;
  private final @Nullable Timer timer;
  private final long start = System.nanoTime();
  private volatile String stage;
  private volatile long done;
  private volatile long total;
  private boolean drawn;
  private boolean closed;

  ProgressLine(PrintWriter terminal, boolean shown, String stage) {
    this.terminal = terminal;
    this.stage = stage;
    timer = shown ? new Timer("progress", true) : null;
    if (timer != null) {
      TimerTask redraw =
          new TimerTask() {
            @Override
            public void run() {
              draw();
            }
          };
      timer.schedule(redraw, FIRST_MILLIS, EVERY_MILLIS);
    }
  }

  /** Begins another part of the job. */
  public void stage(String name) {
    update(name, 0, 0);
  }

  /** Says how much is done, out of a total or out of 0 if that is unknown. Thread-safe. */
  public void update(long done, long total) {
    if (timer != null) {
      this.done = done;
      this.total = total;
    }
  }

  /** The same, for a job that names its own stages. */
  public void update(String name, long done, long total) {
    stage = name;
    update(done, total);
  }

  private synchronized void draw() {
    if (!closed) {
      String amount = total > 0 ? ": %2$,d of %3$,d" : done > 0 ? ": %2$,d" : "";
      long seconds = (System.nanoTime() - start) / 1_000_000_000;
      terminal.printf(
          Locale.ROOT, ERASE_LINE + "%1$s" + amount + " (%4$d s)", stage, done, total, seconds);
      terminal.flush();
      drawn = true;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (timer != null) {
      timer.cancel();
    }
    if (drawn) {
      terminal.append(ERASE_LINE).flush();
    }
  }
}
