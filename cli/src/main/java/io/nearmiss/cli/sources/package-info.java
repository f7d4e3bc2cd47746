/**
 * Makes an index and a file look alike to the commands: both become a {@link
 * io.nearmiss.cli.sources.Source}, a field of a Lucene reader.
 */
@NullMarked
package io.nearmiss.cli.sources;

import org.jspecify.annotations.NullMarked;
