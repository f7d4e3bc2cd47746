/**
 * Reads the rows of a file as people save it. {@link io.nearmiss.cli.files.RowFile} is the way in
 * for every command; bad input is an {@link java.lang.IllegalArgumentException} that names the
 * line.
 *
 * <p>An {@code Input} gives bytes, which {@code SheetAsCsv} first turns into CSV if they are a
 * workbook. {@code TextFile} decodes them into lines, {@code TableLayout} finds the separator and
 * the header from the first of those, and a {@code RowParser} makes rows of them.
 */
@NullMarked
package io.nearmiss.cli.files;

import org.jspecify.annotations.NullMarked;
