/**
 * What a command writes: tables on standard output, progress and messages on standard error, and
 * new files.
 */
@NullMarked
package io.nearmiss.cli.output;

import org.jspecify.annotations.NullMarked;
