/**
 * Reads the rows of a file as people save it. {@link io.nearmiss.cli.files.RowFile} is the way in
 * for every command; bad input is an {@link java.lang.IllegalArgumentException} that names the
 * line.
 */
@NullMarked
package io.nearmiss.cli.files;

import org.jspecify.annotations.NullMarked;
