package io.nearmiss.cli.files;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a file. What is null is worked out from the file.
 *
 * @param encoding used unless the file starts with a byte-order mark
 * @param header whether a table names its columns
 * @param quotes whether quotes around a cell are syntax, rather than part of its value
 * @param skipLines how many lines at the top are known to hold no data
 */
public record ReadOptions(
    Charset encoding,
    @Nullable FileType type,
    @Nullable Character separator,
    boolean header,
    boolean quotes,
    int skipLines) {}
