package io.nearmiss.dindex.text.internal.reading;

import java.util.Map;

/**
 * The words of an index that bear on a text.
 *
 * @param counts by field and word, the number of documents that have it
 * @param docCounts by field, the number of documents that have any word
 * @lucene.internal
 */
public record WordCounts(Map<String, Map<String, Long>> counts, Map<String, Long> docCounts) {}
