/**
 * The typo rule. A <em>slip</em> is the difference between a word and a more frequent one, its
 * <em>centre</em>. The rule measures clues about the pair, weighs them into bits of evidence, and
 * takes the word for a typo if their sum reaches a threshold.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.typos;

import org.jspecify.annotations.NullMarked;
