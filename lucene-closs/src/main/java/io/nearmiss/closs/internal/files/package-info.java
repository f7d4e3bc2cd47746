/**
 * The text form that cluster files and decisions files share.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.files;

import org.jspecify.annotations.NullMarked;
