/**
 * Finds and scores the documents for a text whose terms are known.
 *
 * <p>A <em>slot</em> is a word of the text. A <em>clause</em> is one way for a field to stand for
 * one or more slots: a word with its {@code Spellings}, or several words in a row. A document's
 * <em>cover</em> is the best set of the clauses that it matches in which no two share a slot. Its
 * <em>penalty</em> is the typos of those clauses and a charge for each slot left over.
 *
 * <p>{@code CoverQuery} lists the clauses, {@code CoverWeight} opens a {@code Cursor} for each, and
 * {@code CoverCursor} steps through the documents. {@code Requirements} skips those whose penalty
 * must be too high, and {@code ScoreBounds} those whose relevance must be too low.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.dindex.text.internal.scoring;

import org.jspecify.annotations.NullMarked;
