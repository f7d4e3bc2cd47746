package io.nearmiss.cli;

import io.nearmiss.cli.output.Shell;
import java.io.IOException;

/** A subcommand, whose fields picocli has filled in. */
interface Subcommand {
  /**
   * Does the work.
   *
   * @throws IllegalArgumentException for a wrong call or bad input, with its cause in one line
   */
  void run(Shell shell) throws IOException;
}
