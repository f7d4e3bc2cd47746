/** Working with an index that stock Lucene wrote. */
@NullMarked
package io.nearmiss.examples.existing;

import org.jspecify.annotations.NullMarked;
