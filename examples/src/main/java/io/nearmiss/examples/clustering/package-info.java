/** Finding out which values of a field are misspellings of which. */
@NullMarked
package io.nearmiss.examples.clustering;

import org.jspecify.annotations.NullMarked;
