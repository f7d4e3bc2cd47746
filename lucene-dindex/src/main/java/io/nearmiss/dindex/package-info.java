/**
 * Exact edit-distance search over a field's terms, at any radius.
 *
 * <p>{@link io.nearmiss.dindex.TermSearcher} finds terms, {@link io.nearmiss.dindex.DIndexQuery}
 * documents, and {@link io.nearmiss.dindex.Join} pairs of terms. A {@link
 * io.nearmiss.dindex.Tolerance} says how near is near enough. All of them work on any index; {@link
 * io.nearmiss.dindex.DIndexSection} makes their structure part of it.
 */
@NullMarked
package io.nearmiss.dindex;

import org.jspecify.annotations.NullMarked;
