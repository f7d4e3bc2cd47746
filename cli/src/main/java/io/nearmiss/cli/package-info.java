/**
 * The {@code nearmiss} command. Each subcommand is a class whose fields are its options, or groups
 * of them from {@link io.nearmiss.cli.options}; it reads its input, calls the libraries and formats
 * their answer.
 */
@NullMarked
package io.nearmiss.cli;

import org.jspecify.annotations.NullMarked;
