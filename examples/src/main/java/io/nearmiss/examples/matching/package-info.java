/** Matching names and records. */
@NullMarked
package io.nearmiss.examples.matching;

import org.jspecify.annotations.NullMarked;
