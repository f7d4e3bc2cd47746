/**
 * What every step of clustering works on: a sorted table of counted terms, the forms of a value
 * that are compared, and the proposals that a method makes.
 *
 * @lucene.internal
 */
@NullMarked
package io.nearmiss.closs.internal.terms;

import org.jspecify.annotations.NullMarked;
