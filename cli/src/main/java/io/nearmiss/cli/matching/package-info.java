/** The two sides of {@code nearmiss match}, from files or indexes, and what is written of them. */
@NullMarked
package io.nearmiss.cli.matching;

import org.jspecify.annotations.NullMarked;
