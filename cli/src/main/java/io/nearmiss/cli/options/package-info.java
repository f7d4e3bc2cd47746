/**
 * Groups of options, which the commands mix in. Each turns what was typed into what the libraries
 * take: a tolerance, an open source, a clusterer.
 */
@NullMarked
package io.nearmiss.cli.options;

import org.jspecify.annotations.NullMarked;
