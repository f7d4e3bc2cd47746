package io.nearmiss.dindex.text.internal.reading;

import java.util.List;
import java.util.Map;

/**
 * What a token says, apart from its place. A word that is typed again has the same.
 *
 * @param surface the characters as they were typed, by which the fields know the same word
 * @param terms the field's terms that match with no typo, each with its weight
 * @param typed the words that typos are counted from; a synonym is none of them
 * @param isUnfinished whether the user may still be typing it
 * @param isStopWord whether it is here only because it is unfinished
 */
record Wording(
    String surface,
    Map<String, Float> terms,
    List<String> typed,
    boolean isCode,
    boolean isUnfinished,
    boolean isStopWord) {}
