package io.nearmiss.dindex.suggest;

/**
 * What a user probably meant.
 *
 * @param text the typed text with some words replaced, and all else as it was
 * @param confidence from 0 to 1, about the chance that every replacement is right
 */
public record Correction(String text, double confidence) {}
