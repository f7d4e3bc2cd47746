/** Puts load on a search server on loopback, whichever it is. */
@NullMarked
package io.nearmiss.benchmarks.http;

import org.jspecify.annotations.NullMarked;
