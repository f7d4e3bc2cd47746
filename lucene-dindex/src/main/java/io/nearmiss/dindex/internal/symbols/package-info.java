/**
 * Text as the engine sees it. Each block numbers its own code points, or hashes of words, and those
 * numbers are its <em>symbols</em>. Strings of symbols are packed into byte arrays.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.dindex.internal.symbols;

import org.jspecify.annotations.NullMarked;
