/** Searching text with typos: a shop, a translation memory and the classic query parser. */
@NullMarked
package io.nearmiss.examples.text;

import org.jspecify.annotations.NullMarked;
