/**
 * "Did you mean" for words and short phrases. A {@link io.nearmiss.dindex.suggest.Suggester} ranks
 * the live terms that a {@link io.nearmiss.dindex.suggest.Lexicon} finds, in one index or many.
 */
@NullMarked
package io.nearmiss.dindex.suggest;

import org.jspecify.annotations.NullMarked;
