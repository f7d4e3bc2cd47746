/** What a command shows: tables on standard output, and progress and messages on standard error. */
@NullMarked
package io.nearmiss.cli.output;

import org.jspecify.annotations.NullMarked;
