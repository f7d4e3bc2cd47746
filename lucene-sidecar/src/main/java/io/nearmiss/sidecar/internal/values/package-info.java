/**
 * Shows a field's whole stored values as terms with postings.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.sidecar.internal.values;

import org.jspecify.annotations.NullMarked;
