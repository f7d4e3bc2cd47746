/**
 * Query-time expansion: a search for a word also finds its misspellings, and a misspelling finds
 * the word. An {@link io.nearmiss.closs.expand.Expander} does it in a query, from saved clusters or
 * straight from the index; an {@link io.nearmiss.closs.expand.ExpansionFilter} does it in an
 * analyzer.
 */
@NullMarked
package io.nearmiss.closs.expand;

import org.jspecify.annotations.NullMarked;
