/**
 * The rules for typos. A <em>slip</em> is the difference between a word and a more frequent one,
 * its <em>centre</em>. The rule for words measures clues about the pair, weighs them into bits of
 * evidence, and takes the word for a typo if their sum reaches a threshold. The rule for whole
 * values weighs a <em>suspect</em> alike, and learns from the common values how often chance gives
 * such evidence.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.typos;

import org.jspecify.annotations.NullMarked;
