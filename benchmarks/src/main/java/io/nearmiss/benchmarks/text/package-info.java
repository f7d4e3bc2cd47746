/** Text queries against FuzzyQuery, and suggestions against other spelling correctors. */
@NullMarked
package io.nearmiss.benchmarks.text;

import org.jspecify.annotations.NullMarked;
