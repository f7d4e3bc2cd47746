package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.EditUnit;

/**
 * Which structures a block is written with.
 *
 * @param unit what the symbols stand for
 * @param usesPivots whether splits and summaries are {@link PivotMeasures}, or else {@link
 *     CountMeasures}
 * @param hasShortcuts whether there are key tables, bitmaps and a prefix tree besides the D-index's
 *     buckets
 * @lucene.internal
 */
public record BlockLayout(EditUnit unit, boolean usesPivots, boolean hasShortcuts) {}
