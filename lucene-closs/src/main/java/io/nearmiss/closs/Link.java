package io.nearmiss.closs;

import java.util.function.Supplier;

/**
 * A method's proposal to put a value in the cluster of another.
 *
 * @param evidence a sentence, which is only made when someone asks
 */
record Link(String variant, String target, Kind kind, Supplier<String> evidence) {}
