/**
 * The {@code nearmiss} command. Each subcommand is a class whose fields are its options; it reads
 * its input, calls the libraries and formats their answer.
 */
@NullMarked
package io.nearmiss.cli;

import org.jspecify.annotations.NullMarked;
