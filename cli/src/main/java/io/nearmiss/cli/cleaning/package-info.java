/** Copies a file with one column's variants replaced, and every other character as it was. */
@NullMarked
package io.nearmiss.cli.cleaning;

import org.jspecify.annotations.NullMarked;
