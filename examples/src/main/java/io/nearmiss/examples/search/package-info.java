/** Range and nearest search, other distances, and joins. */
@NullMarked
package io.nearmiss.examples.search;

import org.jspecify.annotations.NullMarked;
