/**
 * Reads a user's text: first as the analyzer cuts it, then as an index spells it.
 *
 * <p>{@code AnalyzedText} holds a {@code TokenGraph} for each field, lined up by {@code Slots}, and
 * needs no index. {@code CoverBuilder} turns it into a query for one index: a {@code Speller} finds
 * what each word may stand for, {@code Spacing} its split and joined forms, and {@code Likelihood}
 * weighs them.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.dindex.text.internal.reading;

import org.jspecify.annotations.NullMarked;
