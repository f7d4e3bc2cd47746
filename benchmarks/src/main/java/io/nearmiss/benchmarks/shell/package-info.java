/** The command line, timed from outside. */
@NullMarked
package io.nearmiss.benchmarks.shell;

import org.jspecify.annotations.NullMarked;
