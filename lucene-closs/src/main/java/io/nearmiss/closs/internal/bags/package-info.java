/**
 * Bags of q-grams as arrays, and as they are stored in a side-car and searched there.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.bags;

import org.jspecify.annotations.NullMarked;
