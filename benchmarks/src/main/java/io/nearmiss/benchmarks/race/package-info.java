/**
 * Range and nearest search beside rivals that are written from the published methods to be hard to
 * beat: flat arrays on the heap, each built for the one radius that it is asked.
 */
@NullMarked
package io.nearmiss.benchmarks.race;

import org.jspecify.annotations.NullMarked;
